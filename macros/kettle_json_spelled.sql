{% macro kettle_json_spelled(value, style) -%}
    {%- if style == 'mysql or mariadb' -%}
        {%- set failure = kettle_fail("'MySQL and MariaDB spell this JSON differently: ' || substr(_either, 1, 100)") -%}
        {%- set agreed = 'case when _mysql <> ' ~ kettle_json_spelled('_either', 'mariadb') ~ ' then ' ~ failure ~ ' else _mysql end' -%}
        {{- kettle_let('_either', value, kettle_let('_mysql', kettle_json_spelled('_either', 'mysql'), agreed)) -}}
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

{#- Each turn puts the innermost objects in order, and hides their braces from the next. A key that is there twice has its last value. -#}
{% macro kettle_json_spelled__objects(text, style) -%}
    {%- set string = '"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"' -%}
    {%- set is_sorted = style in ('jsonb', 'mysql') -%}
    {%- set names = kettle_list_map('_item', '_members', kettle_json_items__key('_item')) -%}
    {%- set positions = kettle_count_to(kettle_js_count('_names')) -%}
    {%- set firsts = kettle_list_filter('_at', positions, 'array_position(_names, _names[_at]) = _at') -%}
    {%- set last = 'ltrim(_members[' ~ kettle_list_item(kettle_list_filter('_other', positions, '_names[_other] = _names[_at]'), -1) ~ '])' -%}
    {%- if is_sorted -%}
        {%- set keyed = 'cast(1000000000 + ' ~ kettle_sql_byte_length('_names[_at]') ~ ' as varchar) || _names[_at] || chr(3) || ' ~ last -%}
        {%- set members = kettle_list_map('_keyed', 'array_sort(' ~ kettle_list_map('_at', firsts, keyed) ~ ')', "regexp_extract(_keyed, '[^\\x03]*\\z')") -%}
    {%- elif style == 'javascript' -%}
        {%- set failure = kettle_fail("'The order of numeric keys depends on the version of the script engine'") -%}
        {%- set is_numeric = kettle_js_count('_names') ~ ' > 1 and ' ~ kettle_regex_find('_names[_at]', "'\\A[0-9]+\\z'") -%}
        {%- set members = kettle_list_map('_at', firsts, 'case when ' ~ is_numeric ~ ' then ' ~ failure ~ ' else ' ~ last ~ ' end') -%}
    {%- else -%}
        {%- set members = kettle_list_map('_at', firsts, last) -%}
    {%- endif -%}
    {%- set joined = kettle_let('_members', kettle_json_items('_piece'), kettle_let('_names', names, kettle_sql_join(members, "', '" if is_sorted else "','"))) -%}
    {%- set ordered = "case when starts_with(_piece, '{') and _piece <> '{' then '[' || chr(1) || " ~ joined ~ " || chr(2) || ']' else _piece end" -%}
    {%- set turn = kettle_map_pieces('_text', '\\{(?:[^{}"]|' ~ string ~ ')*\\}|' ~ string ~ '|[^{"]+|\\{', ordered) -%}
    {%- set hidden = kettle_iterate('_text', 'cast(' ~ text ~ ' as varchar)', 20, "case when strpos(_text, '{') > 0 then " ~ turn ~ ' else _text end') -%}
    replace(replace({{ hidden }}, '[' || chr(1), '{'), chr(2) || ']', '}')
{%- endmacro %}
