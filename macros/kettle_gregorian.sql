{% macro kettle_gregorian(value) -%}
    {%- set t = '_t' if ' ' in value else value -%}
    {%- set days = 'cast(ceil(floor((year(' ~ t ~ ') * 12 + month(' ~ t ~ ') - 3) / 12e2) * 75e-2) as integer) - 2' -%}
    {%- set moved = kettle_add_to_date(t, 'case when ' ~ t ~ " < date '1582-10-15' then " ~ days ~ ' else 0 end', 'day') -%}
    {{- moved if t == value else kettle_let(t, value, moved) -}}
{%- endmacro %}
