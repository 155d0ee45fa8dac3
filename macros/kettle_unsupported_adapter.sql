{% macro kettle_unsupported_adapter() -%}
    {%- if execute -%}
        {{- exceptions.raise_compiler_error(
            "The kettle_ macros give Kettle's results on dbt-trino and dbt-duckdb only, not on dbt-" ~ target.type ~ "."
        ) -}}
    {%- endif -%}
{%- endmacro %}
