{% macro kettle_sql_substring(text, start, size=2000000000, rules='standard') -%}
    {%- set first = '_p.start' if rules == 'standard' else '(_p.start + case when _p.start < 0 then length(_p.whole) + 1 else 0 end)' -%}
    {%- set kept = 'greatest(' ~ first ~ ', 1)' -%}
    {%- set part -%}
        case when _p.whole is null or _p.start + _p.size is null then null
        {%- if rules == 'mysql' %} when {{ first }} < 1 or _p.size < 0 then ''
        {%- elif rules == 'sqlite' %} when _p.size < 0 then substr(substr(_p.whole, 1, {{ kept }} - 1), greatest({{ first }} + _p.size, 1))
        {%- else %} when _p.size < 0 then {{ kettle_fail("'negative substring length not allowed'") }}
        {%- endif %} else substr(_p.whole, {{ kept }}, greatest({{ first }} + _p.size - {{ kept }}, 0)) end
    {%- endset -%}
    {{- kettle_let('_p', 'cast(row(' ~ text ~ ', ' ~ start ~ ', ' ~ size ~ ') as row(whole varchar, start bigint, size bigint))', part) -}}
{%- endmacro %}
