{% macro kettle_julian(value) -%}
    {#- Any four Julian years run as those from 2000 do. -#}
    {%- set cycles = "cast(floor((date_diff('day', date '2000-01-01', cast(_g as date)) + 730487) / 1461e0) as integer)" -%}
    {%- set twin = kettle_add_to_date('_g', '730487 - 1461 * _c', 'day') -%}
    {%- set failure = kettle_fail("'Java reaches a 29 February before 1583 that SQL does not have'", 'timestamp(6)') -%}
    {%- set named = 'case when _c % 25 = 0 and _c % 100 <> 0 and cast(' ~ twin ~ " as date) = date '2000-02-29' then " ~ failure
        ~ ' else ' ~ kettle_add_to_date(twin, '4 * _c - 2000', 'year') ~ ' end' -%}
    {{- kettle_let('_g', value, "case when _g < date '1582-10-15' then " ~ kettle_let('_c', cycles, named) ~ ' else _g end') -}}
{%- endmacro %}
