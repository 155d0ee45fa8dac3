{% macro kettle_json_member(value, key, twice='last', refuses_array=false) -%}
    {%- set no_array = "case when starts_with(_one, '[') then " ~ kettle_fail("'A JSON path takes an array for an object'") ~ ' else _one end' -%}
    {%- set value = kettle_let('_one', value, no_array) if refuses_array else value -%}
    {%- set items = kettle_json_items(value, '{') -%}
    {%- set found = kettle_list_filter('_item', items, kettle_json_items__key('_item') ~ ' = ' ~ key) -%}
    {%- set only -%}
        case when {{ kettle_js_count('_found') }} > 1 then {{ kettle_fail("'A JSON object has a key twice'") }} else {{ kettle_list_item('_found', 1) }} end
    {%- endset -%}
    {{- kettle_json_items__value(kettle_let('_found', found, only) if twice == 'fail' else kettle_list_item(found, 1 if twice == 'first' else -1)) -}}
{%- endmacro %}
