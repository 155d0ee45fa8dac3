{% macro kettle_sql_elapsed(later, earlier, unit) -%}
    {%- set months = {'year': 12, 'quarter': 3, 'month': 1} -%}
    {%- set seconds = {'week': 604800, 'day': 86400, 'hour': 3600, 'minute': 60, 'second': 1} -%}
    {%- set epoch = adapter.dispatch('kettle_sql_elapsed') -%}
    {%- set moments = 'array[cast(' ~ later ~ ' as timestamp(6)), cast(' ~ earlier ~ ' as timestamp(6))]' -%}
    {%- if unit in months -%}
        {#- With every month longer than any real one, a month is a fixed span. -#}
        {%- set month = 32 * 86400 * 1000000 -%}
        {%- set span = '((year(_t[1]) - year(_t[2])) * 12 + month(_t[1]) - month(_t[2])) * ' ~ month
            ~ ' + ' ~ epoch('_t[1]') ~ ' - ' ~ epoch("date_trunc('month', _t[1])")
            ~ ' - ' ~ epoch('_t[2]') ~ ' + ' ~ epoch("date_trunc('month', _t[2])") -%}
        {%- set size = months[unit] * month -%}
    {%- else -%}
        {%- set span = epoch('_t[1]') ~ ' - ' ~ epoch('_t[2]') -%}
        {%- set size = seconds[unit] * 1000000 if unit in seconds else 1000 if unit == 'millisecond' else 1 -%}
    {%- endif -%}
    {{- kettle_let('_t', moments, kettle_divide(span, size)) -}}
{%- endmacro %}

{% macro trino__kettle_sql_elapsed(moment) -%}
    (date_diff('second', timestamp '1970-01-01 00:00:00', date_trunc('second', {{ moment }})) * 1000000 + {{ kettle_date_part(moment, 'microsecond') }})
{%- endmacro %}

{% macro duckdb__kettle_sql_elapsed(moment) -%}
    epoch_us({{ moment }})
{%- endmacro %}

{% macro default__kettle_sql_elapsed(moment) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
