{% macro kettle_json_spelled(value, style) -%}
    {%- if style == 'mysql or mariadb' -%}
        {%- set failure = kettle_fail("'MySQL and MariaDB spell this JSON differently: ' || substr(_both[1], 1, 100)") -%}
        {%- set both = 'array[' ~ kettle_json_spelled(value, 'mysql') ~ ', ' ~ kettle_json_spelled(value, 'mariadb') ~ ']' -%}
        {{- kettle_let('_both', both, 'case when _both[1] <> _both[2] then ' ~ failure ~ ' else _both[1] end') -}}
    {%- else -%}
        {%- set string = '_piece' if style == 'mariadb' else kettle_json_quote(kettle_json_string('_piece'), style == 'kettle') -%}
        {%- set token -%}
            case when starts_with(_piece, '"') then {{ string }}
            when {{ kettle_regex_find('_piece', "'\\A[-0-9]'") }} then {{ kettle_json_number('_piece', style) }}
            {{ "" if style in ('kettle', 'javascript') else "when _piece in (',', ':') then _piece || ' '" }} else _piece end
        {%- endset -%}
        {%- set pattern = kettle_json_items__string() ~ '|[-+.0-9a-zE]+|[^ \\t\\n\\r]' -%}
        {%- set tokens = kettle_map_pieces(value, pattern, token) -%}
        {{- tokens if style == 'mariadb' else kettle_json_spelled__objects(tokens, style) -}}
    {%- endif -%}
{%- endmacro %}

{#- Each turn puts the innermost objects in order, and hides their braces from the next. Trino's time to plan it doubles with each lambda that is nested. -#}
{% macro kettle_json_spelled__objects(text, style) -%}
    {%- set string = '"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"' -%}
    {%- set key = kettle_json_items__key('_item') -%}
    {%- set keyed = 'cast(1000000000 + ' ~ kettle_sql_byte_length(key) ~ ' as varchar) || ' ~ key ~ ' || chr(3) || ltrim(_item)' -%}
    {%- set sorted = kettle_sql_join('array_sort(' ~ kettle_list_map('_item', kettle_json_items('_piece'), keyed) ~ ')', "', ' || chr(4)") -%}
    {%- set members = kettle_regex_replace('chr(4) || ' ~ sorted, "'\\x04[^\\x03]*\\x03?'", "''") -%}
    {%- set ordered -%}
        case when not starts_with(_piece, '{') or _piece = '{' then _piece
        when {{ kettle_json_items__repeats_key('_piece') }} then {{ kettle_fail("'A JSON object has a key twice'") }}
        {% if style == 'javascript' %} when {{ kettle_regex_find('_piece', kettle_quote(',"[0-9]+":')) }}
        then {{ kettle_fail("'The order of numeric keys depends on the version of the script engine'") }} {% endif %}
        else '[' || chr(1) || {{ members if style in ('jsonb', 'mysql') else 'substr(_piece, 2, length(_piece) - 2)' }} || chr(2) || ']' end
    {%- endset -%}
    {%- set turn = kettle_map_pieces('_text', '\\{(?:[^{}"]|' ~ string ~ ')*\\}|' ~ string ~ '|[^{"]+|\\{', ordered) -%}
    {%- set hidden = kettle_iterate('_text', 'cast(' ~ text ~ ' as varchar)', 20, "case when strpos(_text, '{') > 0 then " ~ turn ~ ' else _text end') -%}
    replace(replace({{ hidden }}, '[' || chr(1), '{'), chr(2) || ']', '}')
{%- endmacro %}
