{% macro kettle_list_filter(name, list, body) -%}
    {{- adapter.dispatch('kettle_list_filter')(name, list, body) -}}
{%- endmacro %}

{% macro trino__kettle_list_filter(name, list, body) -%}
    filter({{ list }}, {{ name }} -> {{ body.strip().split('\n') | map('trim') | join(' ') }})
{%- endmacro %}

{% macro duckdb__kettle_list_filter(name, list, body) -%}
    list_filter({{ list }}, lambda {{ name }}: {{ body.strip().split('\n') | map('trim') | join(' ') }})
{%- endmacro %}

{% macro default__kettle_list_filter(name, list, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
