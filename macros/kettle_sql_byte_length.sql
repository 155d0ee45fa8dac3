{% macro kettle_sql_byte_length(text) -%}
    {{- adapter.dispatch('kettle_sql_byte_length')(text) -}}
{%- endmacro %}

{% macro trino__kettle_sql_byte_length(text) -%}
    length(to_utf8({{ text }}))
{%- endmacro %}

{% macro duckdb__kettle_sql_byte_length(text) -%}
    strlen({{ text }})
{%- endmacro %}

{% macro default__kettle_sql_byte_length(text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
