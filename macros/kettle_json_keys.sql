{% macro kettle_json_keys(value) -%}
    {%- set keys = kettle_list_map('_item', kettle_json_items(value, '{'), kettle_json_items__key('_item')) -%}
    {%- set checked -%}
        case when {{ kettle_js_count('array_distinct(_keys)') }} < {{ kettle_js_count('_keys') }}
        then array[{{ kettle_fail("'A JSON object has a key twice'") }}] else _keys end
    {%- endset -%}
    {{- kettle_let('_keys', keys, checked) -}}
{%- endmacro %}
