{% macro kettle_sql_quotient(dividend, divisor, scale, dividend_scale=0, divisor_scale=0, cut=false) -%}
    {{- adapter.dispatch('kettle_sql_quotient')(dividend, divisor, scale, dividend_scale, divisor_scale, cut) -}}
{%- endmacro %}

{% macro trino__kettle_sql_quotient(dividend, divisor, scale, dividend_scale, divisor_scale, cut) -%}
    {%- set kept = '(' ~ dividend ~ ')' -%}
    {%- set places = [scale, dividend_scale] | max -%}
    {%- if cut or scale < [dividend_scale, divisor_scale] | max -%}
        {#- Trino rounds to the wider operand's scale. Without what lies past one more place, that rounds nothing twice. -#}
        {%- set places = scale if cut else scale + 1 -%}
        {%- set unit = "decimal '" ~ ('0.' ~ '0' * (places - 1) if places else '') ~ "1'" -%}
        {%- set kept = '(' ~ kept ~ ' - ' ~ kept ~ ' % ((' ~ divisor ~ ') * ' ~ unit ~ '))' -%}
    {%- endif -%}
    cast(cast({{ kept }} as decimal(38, {{ places if kept == '(' ~ dividend ~ ')' else [places + divisor_scale, dividend_scale] | max }})) / ({{ divisor }}) as decimal(38, {{ scale }}))
{%- endmacro %}

{% macro duckdb__kettle_sql_quotient(dividend, divisor, scale, dividend_scale, divisor_scale, cut) -%}
    {#- DuckDB divides decimals as doubles, so this is a long division of their digits, ten places at a time. -#}
    {%- set shift = scale + divisor_scale - dividend_scale -%}
    {%- set digits = "cast(replace(cast(cast(VALUE as decimal(38, SCALE)) as varchar), '.', '') as hugeint)" -%}
    {%- set top = digits.replace('SCALE', dividend_scale | string).replace('VALUE', dividend | string) -%}
    {%- set bottom = digits.replace('SCALE', divisor_scale | string).replace('VALUE', divisor | string) ~ (' * 1' ~ '0' * (-shift) if shift < 0 else '') -%}
    {%- set long = namespace(quotient='_n[1] // _n[2]', rest='_n[1] % _n[2]') -%}
    {%- for done in range(0, shift, 10) -%}
        {%- set step = ' * 1' ~ '0' * ([shift - done, 10] | min) -%}
        {%- set long.quotient = '(' ~ long.quotient ~ ')' ~ step ~ ' + ' ~ long.rest ~ step ~ ' // _n[2]' -%}
        {%- set long.rest = long.rest ~ step ~ ' % _n[2]' -%}
    {%- endfor -%}
    {%- set quotient -%}
        case when _n[2] = 0 and _n[1] is not null then error('Division by zero')
        else cast({{ long.quotient }}{{ '' if cut else ' + ' ~ long.rest ~ ' * 2 // _n[2]' }} as decimal(38, 0))
        {%- if scale %} * cast('0.{{ '0' * (scale - 1) }}1' as decimal({{ scale }}, {{ scale }})){% endif %} end
    {%- endset -%}
    {{- kettle_let('_n', '[' ~ top ~ ', ' ~ bottom ~ ']', quotient) -}}
{%- endmacro %}

{% macro default__kettle_sql_quotient(dividend, divisor, scale, dividend_scale, divisor_scale, cut) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
