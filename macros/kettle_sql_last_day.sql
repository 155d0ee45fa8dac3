{% macro kettle_sql_last_day(value) -%}
    {{- adapter.dispatch('kettle_sql_last_day')(value) -}}
{%- endmacro %}

{% macro trino__kettle_sql_last_day(value) -%}
    last_day_of_month({{ value }})
{%- endmacro %}

{% macro duckdb__kettle_sql_last_day(value) -%}
    last_day({{ value }})
{%- endmacro %}

{% macro default__kettle_sql_last_day(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
