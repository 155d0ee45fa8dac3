{% macro kettle_list_map(name, list, body) -%}
    {{- adapter.dispatch('kettle_list_map')(name, list, body) -}}
{%- endmacro %}

{% macro trino__kettle_list_map(name, list, body) -%}
    transform({{ list }}, {{ name }} -> {{ body.strip().split('\n') | map('trim') | join(' ') }})
{%- endmacro %}

{% macro duckdb__kettle_list_map(name, list, body) -%}
    list_transform({{ list }}, lambda {{ name }}: {{ body.strip().split('\n') | map('trim') | join(' ') }})
{%- endmacro %}

{% macro default__kettle_list_map(name, list, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
