{% macro kettle_from_epoch_millis(millis, time_zone='UTC') -%}
    {%- if time_zone == 'UTC' -%}
        ({{ kettle_add_to_date("date '1970-01-01'", millis, 'millisecond') }})
    {%- else -%}
        {%- set early = kettle_from_epoch_millis('_millis + ' ~ kettle_standard_offset(time_zone)) -%}
        {%- set later = kettle_shift_zone(kettle_from_epoch_millis('_millis'), 'UTC', time_zone) -%}
        {{- kettle_let('_millis', 'cast(' ~ millis ~ ' as bigint)', 'case when _millis < -2208988800000 then ' ~ early ~ ' else ' ~ later ~ ' end') -}}
    {%- endif -%}
{%- endmacro %}
