{% macro kettle_regex_split(text, pattern) -%}
    {{- adapter.dispatch('kettle_regex_split')(text, pattern) -}}
{%- endmacro %}

{% macro trino__kettle_regex_split(text, pattern) -%}
    regexp_split({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro duckdb__kettle_regex_split(text, pattern) -%}
    string_split_regex({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro default__kettle_regex_split(text, pattern) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
