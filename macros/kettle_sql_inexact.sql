{#- A double whose 15 digits end in zeros stands for a short, exact result, such as the root of 0.0049. -#}
{% macro kettle_sql_inexact(value) -%}
    {%- set digits = kettle_fifteen_digits('_real') -%}
    {%- set text -%}
        case when abs(_real) < 2e-21 then '0'
        when strpos({{ digits }}, case when abs(_real) < 1e15 then '000e' else '0000000e' end) > 0 then {{ digits }}
        when abs(_real) >= 1e15 then {{ kettle_fail("'a power, a root or a variance has more digits than a double holds (K303)'") }}
        else cast(_real as varchar) end
    {%- endset -%}
    cast({{ kettle_let('_real', value, text) }} as decimal(38, 20))
{%- endmacro %}
