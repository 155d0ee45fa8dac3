{% macro kettle_regex_group(text, pattern, group=0) -%}
    {{- adapter.dispatch('kettle_regex_group')(text, pattern, group) -}}
{%- endmacro %}

{% macro trino__kettle_regex_group(text, pattern, group) -%}
    regexp_extract({{ text }}, {{ pattern }}, {{ group }})
{%- endmacro %}

{% macro duckdb__kettle_regex_group(text, pattern, group) -%}
    (regexp_extract_all({{ text }}, {{ pattern }}, {{ group }})[1])
{%- endmacro %}

{% macro default__kettle_regex_group(text, pattern, group) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
