{% macro kettle_sql_element(array, position) -%}
    ({{ array }})[{{ position }}]
{%- endmacro %}
