{% macro kettle_fail(message, type='varchar') -%}
    {{- adapter.dispatch('kettle_fail')(message, type) -}}
{%- endmacro %}

{% macro trino__kettle_fail(message, type) -%}
    cast(fail({{ message }}) as {{ type }})
{%- endmacro %}

{% macro duckdb__kettle_fail(message, type) -%}
    cast(error({{ message }}) as {{ type }})
{%- endmacro %}

{% macro default__kettle_fail(message, type) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
