{% macro kettle_jaro(a, b, winkler=false) -%}
    {%- set reach = '(' ~ kettle_divide('least(length(_a), length(_b))', 2) ~ ' + 1)' -%}
    {%- set first = 'greatest(_turn - ' ~ reach ~ ', 1)' -%}
    {%- set common = [] -%}
    {%- for own, other in [('_a', '_b'), ('_b', '_a')] -%}
        {#- The state is the other text with a star for each character that is taken, and after it those characters. -#}
        {%- set near = 'substr(_state, ' ~ first ~ ', greatest(least(_turn + ' ~ reach ~ ', length(' ~ other ~ ')) - ' ~ first ~ ' + 1, 0))' -%}
        {%- set found = 'strpos(' ~ near ~ ', substr(' ~ own ~ ', _turn, 1))' -%}
        {%- set take -%}
            case when {{ found }} = 0 then _state
            else substr(_state, 1, {{ first }} + {{ found }} - 2) || '*' || substr(_state, {{ first }} + {{ found }}) || substr({{ own }}, _turn, 1) end
        {%- endset -%}
        {%- do common.append('substr(' ~ kettle_repeat('length(' ~ own ~ ')', other, take) ~ ', length(' ~ other ~ ') + 1)') -%}
    {%- endfor -%}
    {%- set moved = kettle_repeat('length(_ab)', 'cast(0 as bigint)', '_state + case when substr(_ab, _turn, 1) = substr(_ba, _turn, 1) then 0 else 1 end') -%}
    {%- set count = 'cast(length(_ab) as double)' -%}
    {%- set score -%}
        case when _ab = '' or length(_ab) <> length(_ba) then 0e0
        else ({{ count }} / length(_a) + {{ count }} / length(_b) + ({{ count }} - {{ kettle_divide(moved, 2) }}) / {{ count }}) / 3e0 end
    {%- endset -%}
    {%- set score = kettle_let('_ab', common[0], kettle_let('_ba', common[1], score)) -%}
    {%- if winkler -%}
        {%- set prefix -%}
            case{% for n in [4, 3, 2, 1] %} when substr(_a, 1, {{ n }}) = substr(_b, 1, {{ n }}) then least({{ n }}, length(_a)){% endfor %} else 0 end
        {%- endset -%}
        {%- set score = kettle_let('_jaro', score, '_jaro + ' ~ prefix ~ ' * 1e-1 * (1e0 - _jaro)') -%}
    {%- endif -%}
    {{- kettle_let('_a', 'cast(' ~ a ~ ' as varchar)', kettle_let('_b', 'cast(' ~ b ~ ' as varchar)', 'case when _a || _b is not null then ' ~ score ~ ' end')) -}}
{%- endmacro %}
