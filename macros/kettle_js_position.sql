{% macro kettle_js_position(texts, text) -%}
    {{- adapter.dispatch('kettle_js_position')(texts, text) -}}
{%- endmacro %}

{% macro trino__kettle_js_position(texts, text) -%}
    (array_position({{ texts }}, {{ text }}) - 1)
{%- endmacro %}

{% macro duckdb__kettle_js_position(texts, text) -%}
    (coalesce(list_position({{ texts }}, {{ text }}), 0) - 1)
{%- endmacro %}

{% macro default__kettle_js_position(texts, text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
