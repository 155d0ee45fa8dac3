{% macro kettle_damerau_levenshtein(a, b) -%}
    {#- The state is the latest cells of the table of distances, the newest first. -#}
    {%- set width = '(length(_a) + 1)' -%}
    {%- set i, j = '(_turn % ' ~ width ~ ')', kettle_divide('_turn', width) -%}
    {%- set cost = 'case when substr(_a, ' ~ i ~ ', 1) = substr(_b, ' ~ j ~ ', 1) then 0 else 1 end' -%}
    {%- set cell -%}
        case when {{ i }} = 0 or {{ j }} = 0 then {{ i }} + {{ j }}
        else least(_state[1] + 1, _state[{{ width }}] + 1, {{ cost }} + case
            when {{ i }} > 1 and {{ j }} > 1 and substr(_a, {{ i }}, 1) || substr(_a, {{ i }} - 1, 1) = substr(_b, {{ j }} - 1, 2)
            then least(_state[{{ width }} + 1], _state[2 * {{ width }} + 2]) else _state[{{ width }} + 1] end) end
    {%- endset -%}
    {%- set kept = ('slice' if target.type == 'trino' else 'list_slice') ~ '(_state, 1, 2 * ' ~ width ~ ' + 1)' -%}
    {%- set cells = kettle_repeat(width ~ ' * (length(_b) + 1) - 1', 'array[cast(0 as bigint)]', 'array[' ~ cell ~ '] || ' ~ kept) -%}
    {{- kettle_let('_a', a, kettle_let('_b', b, 'case when _a || _b is not null then (' ~ cells ~ ')[1] end')) -}}
{%- endmacro %}
