{% macro kettle_calendar_part(value, part) -%}
    {%- if part.endswith('day_of_week') -%}
        {{- kettle_date_part(kettle_gregorian(value), part) -}}
    {%- else -%}
        {#- The Julian calendar repeats itself every 28 years, and its year 1 runs as 2005 does. -#}
        {%- set failure = kettle_fail("'SQL cannot number the days and weeks of late 1582, in which Java changes its calendar'", 'integer') -%}
        {%- set years -%}
            case when _day < date '1582-10-05' then 2004 + year(_day) % 28 - year(_day) when _day < date '1583-01-03' then {{ failure }} else 0 end
        {%- endset -%}
        {%- set number = kettle_let('_alike', kettle_add_to_date('_day', years, 'year'),
            kettle_date_part('_alike', part) ~ (' - year(_alike) + year(_day)' if part.endswith('week_year') else '')) -%}
        {{- kettle_let('_day', value, number) -}}
    {%- endif -%}
{%- endmacro %}
