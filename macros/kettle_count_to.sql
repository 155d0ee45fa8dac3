{% macro kettle_count_to(last) -%}
    {{- adapter.dispatch('kettle_count_to')(last) -}}
{%- endmacro %}

{#- sequence() stops at 10,000 numbers. -#}
{% macro trino__kettle_count_to(last) -%}
    flatten(transform(sequence(0, greatest({{ last }}, 0) / 10000), page -> filter(sequence(page * 10000, least(page * 10000 + 9999, greatest({{ last }}, 0))), n -> n > 0)))
{%- endmacro %}

{% macro duckdb__kettle_count_to(last) -%}
    generate_series(1, {{ last }})
{%- endmacro %}

{% macro default__kettle_count_to(last) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
