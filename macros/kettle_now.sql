{% macro kettle_now(time_zone='UTC') -%}
    {%- set started = "timestamp '" ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')[:23] ~ "000'" -%}
    {{- kettle_shift_zone(started, 'UTC', time_zone) -}}
{%- endmacro %}
