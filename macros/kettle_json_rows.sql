{% macro kettle_json_rows() -%}
    {%- set sizes, values = [], [] -%}
    {%- for found in varargs -%}
        {%- do sizes.append(kettle_js_count(found)) -%}
        {%- do values.append('coalesce(' ~ kettle_list_item(found, '_row') ~ ", 'null')") -%}
    {%- endfor -%}
    {%- set count = 'greatest(1, ' ~ sizes | join(', ') ~ ')' -%}
    {%- set rows = kettle_list_map('_row', kettle_count_to(count), 'concat_ws(chr(31), ' ~ values | join(', ') ~ ')') -%}
    {%- set has_value = count ~ " = 1 or replace(replace(_row, 'null', ''), chr(31), '') <> ''" -%}
    {{- rows if kwargs.get('keeps_nulls') else kettle_list_filter('_row', rows, has_value) -}}
{%- endmacro %}
