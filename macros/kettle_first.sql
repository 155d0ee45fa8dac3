{% macro kettle_first(value, position) -%}
    {{- adapter.dispatch('kettle_first')(value, position) -}}
{%- endmacro %}

{% macro trino__kettle_first(value, position) -%}
    min_by({{ value }}, {{ position }})
{%- endmacro %}

{% macro duckdb__kettle_first(value, position) -%}
    arg_min_null({{ value }}, {{ position }})
{%- endmacro %}

{% macro default__kettle_first(value, position) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
