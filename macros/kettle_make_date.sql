{% macro kettle_make_date(year, month, day) -%}
    {%- set first = kettle_add_to_date("date '2000-01-01'", '((' ~ year ~ ') - 2000) * 12 + (' ~ month ~ ') - 1', 'month') -%}
    cast({{ kettle_add_to_date(first, '(' ~ day ~ ') - 1', 'day') }} as date)
{%- endmacro %}
