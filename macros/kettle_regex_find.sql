{% macro kettle_regex_find(text, pattern) -%}
    {{- adapter.dispatch('kettle_regex_find')(text, pattern) -}}
{%- endmacro %}

{% macro trino__kettle_regex_find(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro duckdb__kettle_regex_find(text, pattern) -%}
    regexp_matches({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro default__kettle_regex_find(text, pattern) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
