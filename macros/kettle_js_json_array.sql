{% macro kettle_js_json_array(texts) -%}
    ('[' || {{ kettle_sql_join(kettle_list_map('_element', texts, kettle_json_quote('_element')), "','") }} || ']')
{%- endmacro %}
