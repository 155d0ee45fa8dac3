{% macro kettle_js_slice(texts, start, end) -%}
    {{- adapter.dispatch('kettle_js_slice')(texts, start, end) -}}
{%- endmacro %}

{% macro trino__kettle_js_slice(texts, start, end) -%}
    slice({{ texts }}, greatest({{ start }}, 0) + 1, greatest(({{ end }}) - ({{ start }}), 0))
{%- endmacro %}

{% macro duckdb__kettle_js_slice(texts, start, end) -%}
    list_slice({{ texts }}, ({{ start }}) + 1, {{ end }})
{%- endmacro %}

{% macro default__kettle_js_slice(texts, start, end) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
