{% macro kettle_standard_offset(time_zone) -%}
    {%- set zone = modules.pytz.timezone(time_zone) -%}
    {%- set offsets = [zone.utcoffset(modules.datetime.datetime(2030, 1, 15)), zone.utcoffset(modules.datetime.datetime(2030, 7, 15))] -%}
    ({{ ((offsets | min).total_seconds() * 1000) | int }})
{%- endmacro %}
