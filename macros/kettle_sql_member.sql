{% macro kettle_sql_member() -%}
    _member
{%- endmacro %}
