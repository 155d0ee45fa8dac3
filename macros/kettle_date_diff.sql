{% macro kettle_date_diff(later, earlier, unit='day') -%}
    {%- set millis = {'millisecond': 1, 'second': 1000, 'minute': 60000, 'hour': 3600000, 'day': 86400000} -%}
    {{- kettle_divide(kettle_epoch_millis(later) ~ ' - ' ~ kettle_epoch_millis(earlier), millis[unit]) -}}
{%- endmacro %}
