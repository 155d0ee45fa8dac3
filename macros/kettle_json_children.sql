{% macro kettle_json_children(value) -%}
    {%- set keys = kettle_list_map('_item', '_items', kettle_json_items__key('_item')) -%}
    {%- set children -%}
        case when {{ kettle_regex_find(kettle_list_item('_items', 1), kettle_json_items__named()) }}
            and {{ kettle_js_count('array_distinct(' ~ keys ~ ')') }} < {{ kettle_js_count('_items') }}
        then array[{{ kettle_fail("'A JSON object has a key twice'") }}]
        else {{ kettle_list_map('_item', '_items', kettle_json_items__value('_item')) }} end
    {%- endset -%}
    {{- kettle_let('_items', kettle_json_items(value), children) -}}
{%- endmacro %}
