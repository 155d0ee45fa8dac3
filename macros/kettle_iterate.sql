{% macro kettle_iterate(name, first, times, body) -%}
    {{- adapter.dispatch('kettle_iterate')(name, first, times, body) -}}
{%- endmacro %}

{% macro trino__kettle_iterate(name, first, times, body) -%}
    reduce(repeat(0, cast({{ times }} as integer)), {{ first }}, ({{ name }}, {{ name }}_turn) -> {{ kettle_lambda_body(body) }}, {{ name }} -> {{ name }})
{%- endmacro %}

{% macro duckdb__kettle_iterate(name, first, times, body) -%}
    list_reduce(list_transform(range({{ times }} + 1), lambda {{ name }}_turn: {{ first }}), lambda {{ name }}, {{ name }}_turn: {{ kettle_lambda_body(body) }})
{%- endmacro %}

{% macro default__kettle_iterate(name, first, times, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
