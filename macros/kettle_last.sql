{% macro kettle_last(value, position) -%}
    {{- adapter.dispatch('kettle_last')(value, position) -}}
{%- endmacro %}

{% macro trino__kettle_last(value, position) -%}
    max_by({{ value }}, {{ position }})
{%- endmacro %}

{% macro duckdb__kettle_last(value, position) -%}
    arg_max_null({{ value }}, {{ position }})
{%- endmacro %}

{% macro default__kettle_last(value, position) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
