{% macro kettle_sql_position(text, sought, start) -%}
    {%- set found = 'strpos(substr(_p.whole, greatest(_p.start, 1)), _p.sought)' -%}
    {%- set position = 'case when ' ~ found ~ ' is null or _p.start is null then null when _p.start between 1 and length(_p.whole) + 1 and '
        ~ found ~ ' > 0 then ' ~ found ~ ' + _p.start - 1 else 0 end' -%}
    {{- kettle_let('_p', 'cast(row(' ~ text ~ ', ' ~ sought ~ ', ' ~ start ~ ') as row(whole varchar, sought varchar, start bigint))', position) -}}
{%- endmacro %}
