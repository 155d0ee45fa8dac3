{% macro kettle_date_diff(later, earlier, unit='day', julian=false) -%}
    {%- set millis = {'millisecond': 1, 'second': 1000, 'minute': 60000, 'hour': 3600000, 'day': 86400000} -%}
    {{- kettle_divide(kettle_epoch_millis(later, julian=julian) ~ ' - ' ~ kettle_epoch_millis(earlier, julian=julian), millis[unit]) -}}
{%- endmacro %}
