{% macro kettle_epoch_millis(value, time_zone='UTC', julian=false) -%}
    {%- set moment = kettle_gregorian(value) if julian else value -%}
    {%- if time_zone == 'UTC' -%}
        {{- adapter.dispatch('kettle_epoch_millis')(moment, time_zone) -}}
    {%- else -%}
        {%- set early = kettle_epoch_millis('_clock') ~ ' - ' ~ kettle_standard_offset(time_zone) -%}
        {%- set later = adapter.dispatch('kettle_epoch_millis')('_clock', time_zone) -%}
        {{- kettle_let('_clock', moment, 'case when ' ~ early ~ ' < -2208988800000 then ' ~ early ~ ' else ' ~ later ~ ' end') -}}
    {%- endif -%}
{%- endmacro %}

{% macro trino__kettle_epoch_millis(value, time_zone) -%}
    date_diff('millisecond', timestamp '1970-01-01 00:00:00', date_trunc('millisecond', cast({{ kettle_shift_zone(value, time_zone, 'UTC') }} as timestamp(6))))
{%- endmacro %}

{% macro duckdb__kettle_epoch_millis(value, time_zone) -%}
    epoch_ms(date_trunc('millisecond', cast({{ kettle_shift_zone(value, time_zone, 'UTC') }} as timestamp)))
{%- endmacro %}

{% macro default__kettle_epoch_millis(value, time_zone) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
