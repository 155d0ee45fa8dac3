{% macro kettle_round(value, places, mode='half_ceiling', type='decimal') -%}
    {#- Sums keep all their places on Trino 477, where products do not. -#}
    {%- set twice_the_rest = 'abs(_d[1] % _d[2]) + abs(_d[1] % _d[2])' -%}
    {%- set goes_away_from_zero = {
        'up': '_d[1] % _d[2] <> 0',
        'down': 'false',
        'ceiling': '_d[1] % _d[2] > 0',
        'floor': '_d[1] % _d[2] < 0',
        'half_up': twice_the_rest ~ ' >= _d[2]',
        'half_down': twice_the_rest ~ ' > _d[2]',
        'half_ceiling': twice_the_rest ~ ' > _d[2] or _d[1] % _d[2] + _d[1] % _d[2] = _d[2]',
        'half_even': twice_the_rest ~ ' > _d[2] or ' ~ twice_the_rest ~ ' = _d[2] and abs(_d[1]) % (_d[2] + _d[2]) > _d[2]',
    }[mode] -%}
    {%- set rounded -%}
        cast(_d[1] - _d[1] % _d[2] + case when not ({{ goes_away_from_zero }}) then 0 when _d[1] < 0 then -_d[2] else _d[2] end as decimal(38, 18))
    {%- endset -%}
    {#- Through text both ways, because Java takes the shortest digits that name a double. -#}
    {%- set exact = 'cast(' ~ ('cast(' ~ value ~ ' as varchar)' if type == 'double' else value) ~ ' as decimal(38, 18))' -%}
    {%- set fixed = places | int if (places | string).isdigit() and places | int < 18 else none -%}
    {%- if fixed is not none and mode == 'half_up' -%}
        {%- set rounded = 'cast(round(' ~ exact ~ ', ' ~ fixed ~ ') as decimal(38, 18))' -%}
    {%- elif fixed is not none and mode == 'half_even' -%}
        {#- SQL rounds a half away from zero, which is wrong only after an even digit. -#}
        {%- set two, half = '0.' ~ '0' * (fixed - 1) ~ '2' if fixed else '2', '0.' ~ '0' * fixed ~ '5' -%}
        {%- set rounded = kettle_let('_d', exact,
            'cast(round(case when abs(_d) % ' ~ two ~ ' = ' ~ half ~ ' then _d - _d % ' ~ two ~ ' else _d end, ' ~ fixed ~ ') as decimal(38, 18))') -%}
    {%- else -%}
        {%- set power = "'1e-" ~ fixed ~ "'" if fixed is not none
            else "'1e' || cast(case when (" ~ places ~ ") > 18 then -18 else -(" ~ places ~ ") end as varchar)" -%}
        {%- set rounded = kettle_let('_d', 'array[' ~ exact ~ ', cast(' ~ power ~ ' as decimal(38, 18))]', rounded) -%}
    {%- endif -%}
    {%- if type == 'double' -%}
        case when abs({{ value }}) < 1e19 then cast(cast({{ rounded }} as varchar) as double) else {{ value }} end
    {%- else -%}
        {{- rounded -}}
    {%- endif -%}
{%- endmacro %}
