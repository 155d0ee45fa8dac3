{% macro kettle_percentile(sorted_numbers, percentile, nearest_rank=false) -%}
    {%- set count = adapter.dispatch('kettle_percentile')('numbers') -%}
    {%- set share = '(' ~ percentile ~ ') / 1e2' -%}
    {%- if nearest_rank -%}
        {%- set result = 'numbers[cast(ceil(' ~ share ~ ' * ' ~ count ~ ') as bigint)]' -%}
    {%- else -%}
        {%- set rank = 'least(greatest(' ~ share ~ ' * (' ~ count ~ ' + 1), 1), ' ~ count ~ ')' -%}
        {%- set below = 'numbers[cast(floor(place) as bigint)]' -%}
        {%- set above = 'numbers[cast(ceil(place) as bigint)]' -%}
        {%- set result = kettle_let('place', rank, below ~ ' + (place - floor(place)) * (' ~ above ~ ' - ' ~ below ~ ')') -%}
    {%- endif -%}
    {{- kettle_let('numbers', sorted_numbers, result) -}}
{%- endmacro %}

{#- The engines differ only in how they spell an array's length. -#}
{% macro trino__kettle_percentile(numbers) -%}
    cardinality({{ numbers }})
{%- endmacro %}

{% macro duckdb__kettle_percentile(numbers) -%}
    len({{ numbers }})
{%- endmacro %}

{% macro default__kettle_percentile(numbers) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
