{% macro kettle_pair_similarity(a, b) -%}
    {#- A text's pairs are listed with a blank before each. Each pair of the first then strikes out one of the second. -#}
    {%- set lists = [] -%}
    {%- for text in ['_a', '_b'] -%}
        {%- set pair = 'substr(' ~ text ~ ', _turn, 2)' -%}
        {%- set is_pair = kettle_regex_find(pair, "'[^ \\x09-\\x0D]{2}'") -%}
        {%- do lists.append(kettle_repeat('length(' ~ text ~ ')', "cast('' as varchar)", 'case when ' ~ is_pair ~ " then _state || ' ' || " ~ pair ~ ' else _state end')) -%}
    {%- endfor -%}
    {%- set found = 'strpos(_state, substr(_first, 3 * _turn - 2, 3))' -%}
    {%- set strike = 'case when ' ~ found ~ ' = 0 then _state else substr(_state, 1, ' ~ found ~ ' - 1) || substr(_state, ' ~ found ~ ' + 3) end' -%}
    {%- set left = kettle_repeat(kettle_divide('length(_first)', 3), '_second', strike) -%}
    {%- set score -%}
        case when _a || _b = '' then 1e0
        when _first || _second <> '' then 2e0 * (length(_second) - length({{ left }})) / length(_first || _second) end
    {%- endset -%}
    {%- set score = kettle_let('_first', lists[0], kettle_let('_second', lists[1], score)) -%}
    {{- kettle_let('_a', a, kettle_let('_b', b, 'case when _a || _b is not null then ' ~ score ~ ' end')) -}}
{%- endmacro %}
