{% macro kettle_from_epoch_millis(millis, time_zone='UTC') -%}
    {{- kettle_shift_zone(kettle_add_to_date("date '1970-01-01'", millis, 'millisecond'), 'UTC', time_zone) -}}
{%- endmacro %}
