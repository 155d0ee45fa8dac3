{% macro kettle_all_places(value, places, column) -%}
    {%- set message = kettle_quote(column ~ ' has no scale in its database, and the warehouse keeps ' ~ places ~ ' places. Give it a scale in the DDL to round ') -%}
    {%- set unit = "cast('0." ~ '0' * (places - 1) ~ "1' as decimal(" ~ places ~ ', ' ~ places ~ '))' -%}
    {%- set failure = kettle_fail(message ~ ' || cast(_n as varchar)', none) -%}
    {{- kettle_let('_n', value, 'case when _n % ' ~ unit ~ ' <> 0 then ' ~ failure ~ ' else _n end') -}}
{%- endmacro %}
