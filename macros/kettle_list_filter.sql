{% macro kettle_list_filter(name, list, body) -%}
    {{- adapter.dispatch('kettle_list_filter')(name, list, body) -}}
{%- endmacro %}

{% macro trino__kettle_list_filter(name, list, body) -%}
    filter({{ list }}, {{ name }} -> {{ kettle_lambda_body(body) }})
{%- endmacro %}

{% macro duckdb__kettle_list_filter(name, list, body) -%}
    list_filter({{ list }}, lambda {{ name }}: {{ kettle_lambda_body(body) }})
{%- endmacro %}

{% macro default__kettle_list_filter(name, list, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
