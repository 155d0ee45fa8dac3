{% macro kettle_series(count) -%}
    {{- adapter.dispatch('kettle_series')(count) -}}
{%- endmacro %}

{#- The sequence() function stops at 10,000, and the table function refuses to count up to 0. -#}
{% macro trino__kettle_series(count) -%}
    (select sequential_number as n from table(sequence(start => 1, stop => greatest({{ count }}, 1))) where sequential_number <= ({{ count }}))
{%- endmacro %}

{% macro duckdb__kettle_series(count) -%}
    (select generate_series as n from generate_series(1, {{ count }}))
{%- endmacro %}

{% macro default__kettle_series(count) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
