{#- A double is a half exactly when it is the double nearest to one, which one division finds. -#}
{% macro kettle_round_half_even(value, places=0) -%}
    {%- call(short) kettle_once(value) -%}
        {%- set number = short if short.replace('.', '_').isidentifier() else '(' ~ short ~ ')' -%}
        {%- set unit = '1e' ~ places -%}
        {%- set below = 'floor(' ~ number ~ ' * ' ~ unit ~ ')' -%}
        {%- set half = '(' ~ below ~ ' + 5e-1) / ' ~ unit -%}
        (case when not abs({{ number }}) * {{ unit }} < 4e15 then {{ number }}
        else ({{ below }} + case when {{ number }} > {{ half }} then 1
            when {{ number }} < {{ half }} then 0 else abs({{ below }} % 2) end) / {{ unit }} end)
    {%- endcall -%}
{%- endmacro %}
