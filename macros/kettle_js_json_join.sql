{% macro kettle_js_json_join(value, separator) -%}
    {%- set text -%}
        case when starts_with(_element, '{') then '[object Object]'
        when starts_with(_element, '[') then {{ kettle_fail("'A script makes a text of nested arrays'") }}
        else coalesce({{ kettle_json_text('_element', 'javascript', 'written') }}, '') end
    {%- endset -%}
    {{- kettle_sql_join(kettle_list_map('_element', kettle_json_children(value), text), separator) -}}
{%- endmacro %}
