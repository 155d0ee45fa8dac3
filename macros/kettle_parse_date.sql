{% macro kettle_parse_date(text, mask, lenient=false, or_null=false, time_zone='UTC', months=none, days=none) -%}
    {%- set english = ['january', 'february', 'march', 'april', 'may', 'june', 'july', 'august', 'september', 'october', 'november', 'december'] -%}
    {%- set names = {
        'M': '((?i:' ~ english | join('|') ~ '|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec))',
        'E': '((?i:monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|wed|thu|fri|sat|sun))',
        'a': '((?i:am|pm))',
        'Z': '([-+][0-9]{4}|GMT[-+][0-9]{1,2}:[0-9]{2}|GMT|UTC)',
        'X': '(Z|[-+][0-9]{2})', 'XX': '(Z|[-+][0-9]{4})', 'XXX': '(Z|[-+][0-9]{2}:[0-9]{2})',
    } -%}
    {%- set tokens = kettle_mask_tokens(mask).split('\n') -%}

    {#- Each letter adds a group to the pattern, and an entry to `part`: SQL for its number. A later one replaces an earlier. -#}
    {%- set scan = namespace(pattern='\\A', groups=0) -%}
    {%- set part = {} -%}
    {%- for token in tokens -%}
        {%- set letter = token[0] -%}
        {%- if letter == "'" -%}
            {%- set scan.pattern = scan.pattern ~ kettle_regex_quote(token[1:]) -%}
        {%- else -%}
            {%- set scan.groups = scan.groups + 1 -%}
            {%- set group = '_groups[' ~ scan.groups ~ ']' -%}
            {%- set width = token | length -%}
            {%- set next = "'" if loop.last else tokens[loop.index] -%}
            {%- if letter == 'n' -%}
                {%- set pattern, number = '([0-9]{' ~ width ~ '}|[0-9]+\\z)', group -%}
            {%- elif letter in 'ZX' -%}
                {%- set clock = "replace(ltrim(" ~ group ~ ", 'GMTUCZ+-'), ':', '')" -%}
                {%- set clock = "cast(case when length(" ~ clock ~ ") < 3 then '0' || " ~ clock ~ " || '00' else " ~ clock ~ " end as bigint)" -%}
                {%- set pattern = '[ \\t]*' ~ names[token if letter == 'X' else 'Z'] -%}
                {%- set number = "case when " ~ group ~ " like '%-%' then -1 else 1 end * (" ~ kettle_divide(clock, 100) ~ ' * 60 + ' ~ clock ~ ' % 100)' -%}
            {%- elif letter == 'E' and days or token.startswith('MMM') and months -%}
                {#- Java takes the longest full name that fits, and else the longest short one. -#}
                {%- set own, count = (days.split('|'), 7) if letter == 'E' else (months.split('|'), 12) -%}
                {%- set widest = own | map('length') | max -%}
                {%- set choices, listed = [], [] -%}
                {%- for half in own | batch(count) -%}
                    {%- for length in range(widest, 0, -1) -%}
                        {%- for name in half if name | length == length %}{% do choices.append(kettle_regex_quote(name)) %}{% endfor -%}
                    {%- endfor -%}
                {%- endfor -%}
                {%- for name in own %}{% do listed.append('|' ~ name.lower().ljust(widest)) %}{% endfor -%}
                {%- set place = 'strpos(' ~ kettle_quote(listed | join) ~ ", '|' || rpad(lower(" ~ group ~ '), ' ~ widest ~ ", ' '))" -%}
                {%- set pattern = '((?i:' ~ choices | join('|') ~ '))' -%}
                {%- set number = '(' ~ kettle_divide(place, widest + 1) ~ ' % ' ~ count ~ ' + 1)' -%}
            {%- elif letter in 'Ea' or token.startswith('MMM') -%}
                {%- set listed = {'M': 'jan feb mar apr may jun jul aug sep oct nov dec', 'E': 'mon tue wed thu fri sat sun', 'a': 'am  pm'}[letter] -%}
                {%- set pattern = names[letter] -%}
                {%- set number = kettle_divide("strpos('" ~ listed ~ "', lower(substr(" ~ group ~ ', 1, 3))) + 3', 4) -%}
            {%- elif letter not in 'yMdDHkhKmsS' -%}
                {{- exceptions.raise_compiler_error('kettle_parse_date cannot read ' ~ token) -}}
            {%- elif next[0] in 'yMdDHkhKmsS' and not next.startswith('MMM') -%}
                {#- Only a number that abuts another is held to the width of its letters. -#}
                {%- set pattern = '([0-9]' ~ ('' if width == 1 else '{' ~ width ~ '}|[ -][0-9]{' ~ (width - 1) ~ '}') ~ ')' -%}
                {%- set number = 'cast(trim(' ~ group ~ ') as bigint)' -%}
            {%- else -%}
                {%- set pattern = '[ \\t]*(-?[0-9]{1,' ~ (9 if letter == 'S' else 6) ~ '})' -%}
                {%- set number = 'cast(' ~ group ~ ' as bigint)' -%}
            {%- endif -%}
            {%- set scan.pattern = scan.pattern ~ pattern -%}
            {%- do part.update({'Z' if letter == 'X' else letter: number}) -%}
            {%- if letter == 'y' and width <= 2 -%}
                {%- do part.update({'short_year': group}) -%}
            {%- endif -%}
        {%- endif -%}
    {%- endfor -%}

    {%- set year, month, day = part.get('y', '1970'), part.get('M', '1'), part.get('d', part.get('D', '1')) -%}
    {%- if 'short_year' in part -%}
        {#- Two digits name a year in the century that began 80 years ago. -#}
        {%- set start = (run_started_at.strftime('%Y%m%d') | int) - 800000 -%}
        {%- set year = 'case when length(' ~ part.short_year ~ ') <> 2 or ' ~ year ~ ' < 0 then 0 when ' ~ year ~ ' * 10000 + ' ~ month ~ ' * 100 + ' ~ day
            ~ ' > ' ~ start % 1000000 ~ ' then ' ~ start // 1000000 * 100 ~ ' else ' ~ (start // 1000000 * 100 + 100) ~ ' end + ' ~ year -%}
    {%- endif -%}
    {%- set afternoon = ' + (' ~ part.a ~ ' - 1) * 12' if 'a' in part else '' -%}
    {%- set hour = part.H if 'H' in part else 'coalesce(nullif(coalesce(' ~ part.k ~ ', 24), 24), 0)' if 'k' in part
        else ('coalesce(nullif(coalesce(' ~ part.h ~ ', 12), 12), 0)' if 'h' in part else part.get('K', '0')) ~ afternoon -%}
    {%- set millis = '((((' ~ day ~ ' - 1) * cast(24 as bigint) + ' ~ hour ~ ') * 60 + ' ~ part.get('m', '0') ~ ') * 60 + ' ~ part.get('s', '0') ~ ') * 1000 + ' ~ part.get('S', '0') -%}
    {%- set first_day = kettle_add_to_date("date '1970-01-01'", '(' ~ year ~ ' - 1970) * 12 + ' ~ month ~ ' - 1', 'month') -%}
    {%- set has_time = part | select('in', 'HkhKamsS') | list -%}
    {%- set moment = kettle_add_to_date(first_day, millis, 'millisecond') if has_time else kettle_add_to_date(first_day, day ~ ' - 1', 'day') -%}

    {%- set ranges = {'M': [1, 12], 'd': [1, 31], 'D': [1, 366], 'H': [0, 23], 'k': [1, 24], 'h': [1, 12], 'K': [0, 11], 'm': [0, 59], 's': [0, 59], 'S': [0, 999]} -%}
    {%- set existing = '_moment' if time_zone == 'UTC' else kettle_existing_time('_moment', time_zone) -%}
    {%- set is_possible -%}
        _moment is not null
        {%- if not lenient %}
            {%- for letter in ranges if letter in part %} and {{ part[letter] }} between {{ ranges[letter][0] }} and {{ ranges[letter][1] }}{% endfor %}
            {%- if 'd' in part %} and day(_moment) = {{ day }}{% endif %}
            {%- if 'D' in part %} and year(_moment) = {{ year }}{% endif %}
            {%- if 'E' in part %} and {{ kettle_calendar_part('_moment', 'iso_day_of_week') }} = {{ part.E }}{% endif %}
            {%- if 'a' in part %} and (hour(_moment) >= 12) = ({{ part.a }} = 2){% endif %}
            {%- if time_zone != 'UTC' and hour != '0' %} and {{ existing }} = _moment{% endif %}
        {%- endif %}
    {%- endset -%}
    {%- set result = kettle_add_to_date('_moment', '-(' ~ part.Z ~ ')', 'minute') if 'Z' in part else existing -%}
    {%- if 'n' in part -%}
        {%- set too_fine = kettle_fail("'The Timestamp [' || _text || '] has nanoseconds, and the warehouse holds microseconds'") -%}
        {%- set micros = "case when rtrim(substr(" ~ part.n ~ ", 7), '0') <> '' then " ~ too_fine ~ ' else substr(' ~ part.n ~ ', 1, 6) end' -%}
        {%- set result = 'cast(' ~ kettle_format_date(result, 'yyyy-MM-dd HH:mm:ss.') ~ ' || ' ~ micros ~ ' as timestamp(6))' -%}
    {%- endif -%}

    {%- set moment = 'case when _groups is not null and ' ~ year ~ ' between 1 and 99999\n        then ' ~ moment ~ ' end' -%}
    {%- set is_julian = "_moment < date '1582-10-15' and (_moment >= date '1582-10-05' "
        ~ 'or year(_moment) % 100 = 0 and month(_moment) > 2 and ' ~ month ~ ' <= 2)' -%}
    {%- set julian = kettle_fail("'Java reads [' || _text || '] in the Julian calendar, as another day than SQL does'", 'timestamp(6)') -%}
    {%- set date = kettle_let('_moment', moment, 'case when ' ~ is_julian ~ '\n        then ' ~ julian ~ '\n        when ' ~ is_possible ~ '\n        then ' ~ result ~ ' end') -%}
    {%- set date = kettle_let('_groups', kettle_regex_groups('_text', scan.pattern, scan.groups), date) -%}
    {%- set failure = kettle_fail("'Kettle cannot read [' || _text || '] as a date by ' || " ~ kettle_quote(mask), 'timestamp(6)') -%}
    {{- kettle_let('_text', text, date if or_null else "case when _text <> '' then coalesce(" ~ date ~ ',\n        ' ~ failure ~ ') end') -}}
{%- endmacro %}
