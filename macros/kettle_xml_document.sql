{% macro kettle_xml_document(text, needs=[]) -%}
    {%- set name = '[A-Za-z_\\x{C0}-\\x{D7FF}][A-Za-z0-9_.:\\x{B7}-\\x{D7FF}-]*' -%}
    {%- set blank, quoted = '[ \\t\\n]', '(?:\\x22[^<\\x22]*\\x22|\\x27[^<\\x27]*\\x27)' -%}
    {%- set tokens = '(?s)[^<]+|</' ~ name ~ blank ~ '*>|<' ~ name ~ '(?:' ~ blank ~ '+' ~ name ~ blank ~ '*=' ~ blank ~ '*' ~ quoted ~ ')*' ~ blank ~ '*/?>'
        ~ '|<!--(?:-?[^-])*-->|<!\\[CDATA\\[.*?\\]\\]>|<\\?' ~ name ~ '.*?\\?>|<!DOCTYPE[^\\[>]*>|<' -%}
    {%- set declaration = "'^<\\?xml" ~ blank ~ "+version" ~ blank ~ "*=" ~ blank ~ "*[\\x22\\x27]1\\.0[^>]*\\?>'" -%}
    {%- set lines = kettle_regex_replace("replace(replace(" ~ text ~ ", chr(13) || chr(10), chr(10)), chr(13), chr(10))", declaration, "''") -%}

    {#- A tag loses its line breaks and the > in its values, and <a/> becomes <a></a>. -#}
    {%- set attributes = "regexp_extract_all(_tag, ' ([^ =]+) *= *" ~ quoted ~ "', 1)" -%}
    {%- set tag -%}
        case when {{ kettle_sql_join(attributes, "' '") }} <> {{ kettle_sql_join(attributes, "' '", distinct=true) }} then '</!>'
        when _tag like '%/' then '<' || rtrim(_tag, '/ ') || '></' || split_part(rtrim(_tag, '/'), ' ', 1) || '>'
        else '<' || rtrim(_tag, ' ') || '>' end
    {%- endset -%}
    {#- The empty reference &; parts two texts, and the end tag </!> stands for what is not well-formed. -#}
    {%- set plain_token -%}
        case when _piece like '<![CDATA[%' then '&;' || replace(replace(replace(substr(_piece, 10, length(_piece) - 12), '&', '&amp;'), '<', '&lt;'), '>', '&gt;') || '&;'
        when _piece = '<' or {{ kettle_regex_find('_piece', "'(?i)^<\\?xml[ \\t\\n?]'") }} then '</!>'
        when _piece like '<!%' or _piece like '<?%' then '&;'
        when strpos({{ kettle_regex_replace('_piece', "'&(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9A-Fa-f]+);'", "''") }}, '&') > 0 then '</!>'
        when _piece like '<%' then {{ kettle_let('_tag', "replace(translate(substr(_piece, 2, length(_piece) - 2), chr(9) || chr(10), '  '), '>', '&gt;')", tag) }}
        when strpos(_piece, ']]>') > 0 then '</!>'
        else replace(_piece, '>', '&gt;') end
    {%- endset -%}

    {#- The state lists the open tags, the innermost first. It is . once the root has closed, and ! after a fault. -#}
    {%- set after_tag -%}
        case when _state in ('.', '!') then '!'
        when _next not like '</%' then case when length(_state) - length(replace(_state, ' ', '')) < 24 then _next || ' ' || _state else '!' end
        when _state = '<' || substr(_next, 3) || ' ' then '.'
        when starts_with(_state, '<' || substr(_next, 3) || ' ') then substr(_state, length(_next) + 1)
        else '!' end
    {%- endset -%}
    {%- set undeclared = kettle_list_filter('_prefix', "regexp_extract_all(_plain, '<([^ >/:]+):', 1)", "strpos(_plain, ' xmlns:' || _prefix) = 0") -%}
    {%- set checks = [
        kettle_list_reduce("regexp_extract_all(_plain, '<[^ >]*')", "''", after_tag) ~ " = '.'",
        kettle_regex_find('_plain', "'(?s)^(?:" ~ blank ~ "|&;)*<.*>(?:" ~ blank ~ "|&;)*\\z'"),
        'not ' ~ kettle_regex_find('_plain', "'[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]'"),
        kettle_list_item(undeclared, 1) ~ ' is null',
    ] -%}

    {%- set declarations = kettle_list_map('_one', "regexp_extract_all(_plain, ' xmlns(?::[^ =]+)? *= *" ~ quoted ~ "')", "translate(_one, chr(39) || ' ', chr(34))") -%}
    {%- for need in needs -%}
        {%- set own = kettle_list_filter('_own', declarations, 'starts_with(_own, ' ~ kettle_quote((need if ':' in need else 'xmlns') ~ '=') ~ ')') -%}
        {%- if need == 'no default namespace' -%}
            {%- do checks.append("replace(" ~ kettle_sql_join(own, "''") ~ ", 'xmlns=' || chr(34) || chr(34), '') = ''") -%}
        {%- elif need == 'one default namespace' -%}
            {%- do checks.append('strpos(' ~ kettle_sql_join(own, "' '", distinct=true) ~ ", ' ') = 0") -%}
        {%- else -%}
            {%- set alike = kettle_list_filter('_other', declarations,
                "split_part(_other, '=', 1) = split_part(_first, '=', 1) or split_part(_other, chr(34), 2) = split_part(_first, chr(34), 2)") -%}
            {%- do checks.append(kettle_let('_first', kettle_list_item(own, 1), kettle_sql_join(alike, "' '", distinct=true) ~ ' = _first')) -%}
        {%- endif -%}
    {%- endfor -%}

    {%- set root = kettle_regex_group('_plain', "'(?s)<.*>'") -%}
    {{- kettle_let('_plain', kettle_map_pieces(lines, tokens, plain_token), 'case when ' ~ checks | join(' and ') ~ " then '<_>' || " ~ root ~ " || '</_>' end") -}}
{%- endmacro %}
