{% macro kettle_double_as_stored_text(value) -%}
    {%- set digits = 'cast(cast(cast(' ~ value ~ ' as varchar) as decimal(38, 21)) as varchar)' -%}
    (case when abs({{ value }}) >= 1e15 or abs({{ value }}) < 1e-4 and ({{ value }}) <> 0 {# -#}
    then {{ kettle_fail("'a number with an exponent cannot be stored as text'") }} {# -#}
    else rtrim(rtrim({{ digits }}, '0'), '.') end)
{%- endmacro %}
