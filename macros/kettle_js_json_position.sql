{% macro kettle_js_json_position(value, sought) -%}
    {%- set spelled -%}
        case when starts_with(_element, '"') then {{ kettle_json_quote(kettle_json_string('_element')) }}
        when {{ kettle_regex_find('_element', "'\\A[-0-9]'") }} then {{ kettle_json_number('_element', 'javascript') }} else _element end
    {%- endset -%}
    {{- kettle_js_position(kettle_list_map('_element', kettle_json_children(value), spelled), sought) -}}
{%- endmacro %}
