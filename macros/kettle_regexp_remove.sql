{% macro kettle_regexp_remove(text, pattern) -%}
    {{- adapter.dispatch('kettle_regexp_remove')(text, pattern) -}}
{%- endmacro %}

{% macro trino__kettle_regexp_remove(text, pattern) -%}
    regexp_replace({{ text }}, {{ kettle_quote(pattern) }})
{%- endmacro %}

{% macro duckdb__kettle_regexp_remove(text, pattern) -%}
    regexp_replace({{ text }}, {{ kettle_quote(pattern) }}, '', 'g')
{%- endmacro %}

{% macro default__kettle_regexp_remove(text, pattern) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
