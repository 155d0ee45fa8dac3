{% macro kettle_let(name, value, body) -%}
    {{- adapter.dispatch('kettle_let')(name, value, body) -}}
{%- endmacro %}

{% macro trino__kettle_let(name, value, body) -%}
    transform(array[{{ value }}], {{ name }} -> {{ kettle_lambda_body(body) }})[1]
{%- endmacro %}

{% macro duckdb__kettle_let(name, value, body) -%}
    list_transform([{{ value }}], lambda {{ name }}: {{ kettle_lambda_body(body) }})[1]
{%- endmacro %}

{% macro default__kettle_let(name, value, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
