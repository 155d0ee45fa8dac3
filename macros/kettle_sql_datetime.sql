{% macro kettle_sql_datetime(value, small=false, thirds=false) -%}
    {%- set ticks = kettle_divide(kettle_date_part('_at', 'microsecond') ~ ' * 3 + 5000', 10000) -%}
    {%- set rounded = kettle_add_to_date("date_trunc('second', _at)", kettle_divide(ticks ~ ' * 10 + 1', 3), 'millisecond') -%}
    {%- if small -%}
        {%- set rounded = "date_trunc('minute', " ~ rounded ~ " + interval '30' second)" -%}
    {%- elif thirds -%}
        {%- set rounded = kettle_sql_add_microseconds("date_trunc('second', _at)", kettle_divide(ticks ~ ' * 10000 + 1', 3)) -%}
    {%- endif -%}
    {{- kettle_let('_at', 'cast(' ~ value ~ ' as timestamp(6))', rounded) -}}
{%- endmacro %}
