{% macro kettle_sql_add_microseconds(value, amount) -%}
    {{- adapter.dispatch('kettle_sql_add_microseconds')(value, amount) -}}
{%- endmacro %}

{% macro trino__kettle_sql_add_microseconds(value, amount) -%}
    {#- Trino adds nothing finer than a millisecond, so the fraction goes through text. -#}
    {%- set fraction = '(_us % 1000000 + 1000000) % 1000000' -%}
    {%- set second = kettle_add_to_date("date '1970-01-01'", '(_us - ' ~ fraction ~ ') / 1000', 'millisecond') -%}
    {%- set moment = 'cast(substr(cast(' ~ second ~ ' as varchar), 1, 20) || lpad(cast(' ~ fraction ~ " as varchar), 6, '0') as timestamp(6))" -%}
    {{- kettle_let('_us', kettle_sql_elapsed(value, "date '1970-01-01'", 'microsecond') ~ ' + (' ~ amount ~ ')', moment) -}}
{%- endmacro %}

{% macro duckdb__kettle_sql_add_microseconds(value, amount) -%}
    (cast({{ value }} as timestamp) + to_microseconds(cast({{ amount }} as bigint)))
{%- endmacro %}

{% macro default__kettle_sql_add_microseconds(value, amount) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
