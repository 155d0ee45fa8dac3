{% macro kettle_js_json_join(value, separator) -%}
    {%- set text -%}
        case when starts_with(_element, '{') then '[object Object]'
        when starts_with(_element, '[') then {{ kettle_fail("'A script makes a text of nested arrays'") }}
        when {{ kettle_regex_find('_element', "'\\A[-0-9]'") }} then {{ kettle_json_number('_element', 'javascript') }}
        when _element = 'null' then '' else coalesce({{ kettle_json_string('_element') }}, _element) end
    {%- endset -%}
    {{- kettle_sql_join(kettle_list_map('_element', kettle_list_map('_item', kettle_json_items(value), kettle_json_trim('_item')), text), separator) -}}
{%- endmacro %}
