{% macro kettle_sql_parse_date(text, format, rules='mysql', or_null=false) -%}
    {%- set widths = {'Y': 4, 'y': 2, 'm': 2, 'd': 2, 'H': 2, 'h': 2, 'i': 2, 's': 2} -%}
    {%- set months = 'january|february|march|april|may|june|july|august|september|october|november|december' -%}
    {%- set words = {'b': '(?i:[a-z]{3})', 'M': '(?i:' ~ months ~ ')', 'p': '(?i:am|pm)', 'f': '[0-9]+'} -%}
    {%- set pieces = format.split('%') -%}
    {%- set scan = namespace(pattern='\\A', open=0) -%}
    {%- set part = {} -%}
    {%- for piece in pieces -%}
        {%- set code, plain = ('', piece) if loop.first else (piece[0], piece[1:]) -%}
        {%- if code -%}
            {%- set abuts = not plain and not loop.last and pieces[loop.index][0] in widths -%}
            {%- set exact = abuts or rules == 'oracle' and code == 'Y' -%}
            {%- set field = words[code] if code in words else '[0-9]{' ~ ('' if exact else '1,') ~ widths[code] ~ '}' -%}
            {%- set scan.pattern = scan.pattern ~ ' *(' ~ field ~ ')' ~ ('' if loop.last else '(?: *\\z|') -%}
            {%- set scan.open = scan.open + (0 if loop.last else 1) -%}
            {%- do part.update({code: '_f[' ~ loop.index0 ~ ']'}) -%}
        {%- endif -%}
        {%- for character in plain -%}
            {%- set any = '[^0-9A-Za-z]' if character != ' ' else '[^0-9A-SU-Za-z]' -%}
            {%- set own = ' *' ~ ('' if character == ' ' else kettle_regex_quote(character)) -%}
            {%- set scan.pattern = scan.pattern ~ (own if rules == 'mysql' or character.isalnum() else ' *' ~ any) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set pattern = scan.pattern ~ {'mysql': '', 'oracle': ' *\\z'}.get(rules, '(?:[^0-9]|\\z)') ~ ')' * scan.open -%}

    {%- set number = {} -%}
    {%- for code in part if code in widths -%}
        {%- do number.update({code: "cast('0' || " ~ part[code] ~ ' as integer)'}) -%}
    {%- endfor -%}
    {%- set written = number.get('Y', number.get('y')) -%}
    {%- set short = 'true' if 'y' in part else 'length(' ~ part.Y ~ ') <= 2' if rules.startswith('mysql') else 'false' -%}
    {%- set year = written ~ ' + case when not ' ~ short ~ ' then 0 when ' ~ written ~ ' < ' ~ (50 if rules == 'oracle' else 70) ~ ' then 2000 else 1900 end' -%}
    {%- set name = part.get('b', part.get('M')) -%}
    {%- set month = kettle_divide("strpos(' jan feb mar apr may jun jul aug sep oct nov dec', ' ' || lower(substr(nullif(" ~ name ~ ", ''), 1, 3))) + 3", 4) if name else number.get('m', '1') -%}
    {%- set day = number.get('d', '1') -%}
    {%- if rules == 'postgresql' -%}
        {%- set month, day = (month if name else 'greatest(' ~ month ~ ', 1)'), 'greatest(' ~ day ~ ', 1)' -%}
    {%- endif -%}
    {%- set hour = number.H if 'H' in part else 'case when ' ~ number.h ~ ' <= 12 then ' ~ number.h ~ ' % 12 end' if 'h' in part else '0' -%}
    {%- if 'p' in part and 'h' in part -%}
        {%- set hour = hour ~ ' + case when lower(' ~ part.p ~ ") = 'pm' then 12 else 0 end" -%}
    {%- endif -%}
    {%- set moment -%}
        try_cast(lpad(cast(nullif({{ year }}, 0) as varchar), 4, '0') || '-' || cast({{ month }} as varchar) || '-' || cast({{ day }} as varchar)
        || ' ' || cast(nullif({{ hour }}, 24) as varchar) || ':' || cast({{ number.get('i', '0') }} as varchar) || ':' || cast({{ number.get('s', '0') }} as varchar)
        {%- if 'f' in part %} || '.' || rpad({{ part.f }}, 6, '0'){% endif %} as timestamp(6))
    {%- endset -%}
    {%- set moment = kettle_let('_f', kettle_regex_groups('_date', pattern, pieces | length - 1), moment) -%}
    {%- set failure = kettle_fail("'[' || _date || '] is not a date of the form ' || " ~ kettle_quote(format), 'timestamp(6)') -%}
    {{- kettle_let('_date', text, moment if or_null else 'case when _date is not null then coalesce(' ~ moment ~ ', ' ~ failure ~ ') end') -}}
{%- endmacro %}
