{% macro kettle_second_fraction(value, digits, cut=false) -%}
    {{- adapter.dispatch('kettle_second_fraction')('cast(' ~ value ~ ' as timestamp(6))', digits, cut) -}}
{%- endmacro %}

{% macro trino__kettle_second_fraction(value, digits, cut) -%}
    {%- set kept = 'substr(cast(' ~ value ~ ' as varchar), 1, ' ~ (20 + digits if digits else 19) ~ ')' if cut else value -%}
    cast(cast({{ kept }} as timestamp({{ digits }})) as timestamp(6))
{%- endmacro %}

{% macro duckdb__kettle_second_fraction(value, digits, cut) -%}
    {%- set unit = 10 ** (6 - digits) -%}
    time_bucket(to_microseconds({{ unit }}), {{ value }} + to_microseconds({{ 0 if cut else unit // 2 }}))
{%- endmacro %}

{% macro default__kettle_second_fraction(value, digits, cut) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
