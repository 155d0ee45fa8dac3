{% macro kettle_repeat(times, start, step) -%}
    {{- adapter.dispatch('kettle_repeat')(times, start, kettle_lambda_body(step)) -}}
{%- endmacro %}

{% macro trino__kettle_repeat(times, start, step) -%}
    reduce({{ kettle_count_to(times) }}, {{ start }}, (_state, _turn) -> {{ step }}, _state -> _state)
{%- endmacro %}

{% macro duckdb__kettle_repeat(times, start, step) -%}
    {#- DuckDB wants the state and the elements to be of one type. -#}
    {%- set turns = 'list_transform(generate_series(0, ' ~ times ~ '), lambda _number: struct_pack(state := ' ~ start ~ ', turn := _number))' -%}
    {%- set next = step.replace('_state', "_last['state']").replace('_turn', "_this['turn']") -%}
    list_reduce({{ turns }}, lambda _last, _this: struct_pack(state := {{ next }}, turn := _this['turn']))['state']
{%- endmacro %}

{% macro default__kettle_repeat(times, start, step) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
