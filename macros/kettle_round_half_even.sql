{#- A double is a half exactly when it is the double nearest to one, which one division finds. -#}
{% macro kettle_round_half_even(value, places=0) -%}
    {%- set number = '(' ~ value ~ ')' -%}
    {%- set unit = '1e' ~ places -%}
    {%- set below = 'floor(' ~ number ~ ' * ' ~ unit ~ ')' -%}
    {%- set half = '(' ~ below ~ ' + 5e-1) / ' ~ unit -%}
    (case when not abs({{ number }}) * {{ unit }} < 4e15 then {{ number }} {# -#}
    when {{ number }} > {{ half }} then ({{ below }} + 1) / {{ unit }} {# -#}
    when {{ number }} < {{ half }} then ({{ below }} + 0e0) / {{ unit }} {# -#}
    else ({{ below }} + abs({{ below }} % 2)) / {{ unit }} end)
{%- endmacro %}
