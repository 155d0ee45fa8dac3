{% macro kettle_sql_age_days(later, earlier) -%}
    {%- set moments = 'array[cast(' ~ later ~ ' as timestamp(6)), cast(' ~ earlier ~ ' as timestamp(6))]' -%}
    {%- set ahead = 'sign(' ~ kettle_sql_elapsed('_m[1]', '_m[2]', 'microsecond') ~ ')' -%}
    {%- set into_month = kettle_sql_elapsed('_m[1]', "date_trunc('month', _m[1])", 'microsecond')
        ~ ' - ' ~ kettle_sql_elapsed('_m[2]', "date_trunc('month', _m[2])", 'microsecond') -%}
    {%- set month = 'day(' ~ kettle_sql_last_day('least(_m[1], _m[2])') ~ ') * 86400000000' -%}
    {%- set days = kettle_divide('_s[2] + case when _s[1] * _s[2] < 0 then _s[1] * _s[3] else 0 end', 86400000000) -%}
    {{- kettle_let('_m', moments, kettle_let('_s', 'array[' ~ ahead ~ ', ' ~ into_month ~ ', ' ~ month ~ ']', days)) -}}
{%- endmacro %}
