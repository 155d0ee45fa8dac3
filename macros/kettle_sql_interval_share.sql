{% macro kettle_sql_interval_share(days, microseconds, divisor) -%}
    {%- set given = 'array[cast(' ~ days ~ ' as double), cast(' ~ microseconds ~ ' as double), cast(' ~ divisor ~ ' as double)]' -%}
    {%- set rest = 'round(_parts[1] % _parts[3] * 864e8 / _parts[3])' -%}
    {%- set rounded = kettle_let('_share', '_parts[2] / _parts[3] + ' ~ rest, kettle_round_half_even('_share')) -%}
    cast({{ kettle_let('_parts', given, rounded) }} as bigint)
{%- endmacro %}
