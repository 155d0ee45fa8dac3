{% macro kettle_list_reduce(list, first, body) -%}
    {{- adapter.dispatch('kettle_list_reduce')(list, first, kettle_lambda_body(body)) -}}
{%- endmacro %}

{% macro trino__kettle_list_reduce(list, first, body) -%}
    reduce({{ list }}, cast({{ first }} as varchar), (_state, _next) -> {{ body }}, _state -> _state)
{%- endmacro %}

{% macro duckdb__kettle_list_reduce(list, first, body) -%}
    list_reduce(list_prepend({{ first }}, {{ list }}), lambda _state, _next: {{ body }})
{%- endmacro %}

{% macro default__kettle_list_reduce(list, first, body) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
