{% macro kettle_calendar_add(value, amount, unit) -%}
    {%- if unit in ['month', 'year'] -%}
        {%- set differs -%}
            _to < date '1582-10-15' and (_to >= date '1582-10-05' or year(_to) % 100 = 0 and month(_to) = 2 and day(_to) = 28 and day(_from) > 28)
        {%- endset -%}
        {%- set failure = kettle_fail("'Adding months reaches a day before 1583 that only Java or only SQL has'", 'timestamp(6)') -%}
        {%- set checked = kettle_let('_to', kettle_add_to_date('_from', '_units', unit), 'case when ' ~ differs ~ ' then ' ~ failure ~ ' else _to end') -%}
        {{- kettle_let('_units', amount, kettle_let('_from', value, checked)) -}}
    {%- else -%}
        {{- kettle_julian(kettle_add_to_date(kettle_gregorian(value), amount, unit)) -}}
    {%- endif -%}
{%- endmacro %}
