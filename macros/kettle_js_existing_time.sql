{% macro kettle_js_existing_time(value, time_zone) -%}
    {%- set back = kettle_date_diff('_made', kettle_existing_time('_made', time_zone), 'second') -%}
    {{- kettle_let('_made', value, kettle_add_to_date('_made', back, 'second')) -}}
{%- endmacro %}
