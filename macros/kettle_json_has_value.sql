{% macro kettle_json_has_value(values) -%}
    ({{ kettle_js_count(kettle_list_filter('_hit', values, "_hit <> 'null'")) }} > 0)
{%- endmacro %}
