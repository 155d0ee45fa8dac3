{% macro kettle_working_days(later, earlier) -%}
    {#- Both ends are counted in days from the Monday of the first week. -#}
    {%- set start = kettle_date_part('least(' ~ later ~ ', ' ~ earlier ~ ')', 'iso_day_of_week') ~ ' - 1' -%}
    {%- set end = start ~ ' + abs(' ~ kettle_date_diff(later, earlier) ~ ') + 1' -%}
    {%- set count = 'case when _end is not null then ' ~ kettle_divide('_end', 7) ~ ' * 5 + least(_end % 7, 5) end' -%}
    (case when {{ later }} < {{ earlier }} then -1 else 1 end * ({{ kettle_let('_end', end, count) }} - least({{ start }}, 5)))
{%- endmacro %}
