{% macro cards_digits(text) -%}
    {{- adapter.dispatch('cards_digits')(text) -}}
{%- endmacro %}

{% macro trino__cards_digits(text) -%}
    regexp_replace({{ text }}, '[^0-9]', '')
{%- endmacro %}

{% macro duckdb__cards_digits(text) -%}
    regexp_replace({{ text }}, '[^0-9]', '', 'g')
{%- endmacro %}

{% macro default__cards_digits(text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
