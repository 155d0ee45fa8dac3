{% macro kettle_js_count(texts) -%}
    {{- adapter.dispatch('kettle_js_count')(texts) -}}
{%- endmacro %}

{% macro trino__kettle_js_count(texts) -%}
    cardinality({{ texts }})
{%- endmacro %}

{% macro duckdb__kettle_js_count(texts) -%}
    len({{ texts }})
{%- endmacro %}

{% macro default__kettle_js_count(texts) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
