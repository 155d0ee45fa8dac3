{#- The digits go through text, because DuckDB casts a double by its binary value. It also misreads the text of a tiny one. -#}
{% macro kettle_double_as_stored_decimal(value, precision, scale, all_digits=false) -%}
    {%- call(value) kettle_once(value) -%}
        {%- set digits = 'cast(' ~ value ~ ' as varchar)' if all_digits else kettle_fifteen_digits(value) -%}
        {%- set type = 'decimal(' ~ precision ~ ', ' ~ scale ~ ')' -%}
        {%- set by_text = "cast(case when abs(" ~ value ~ ") < 2e-" ~ (scale + 1) ~ " then '0' else " ~ digits ~ " end as " ~ type ~ ")" -%}
        {%- if scale > 6 -%}
            {{ by_text }}
        {%- else -%}
            {#- Text is slow, and only a number near a tie needs it. -#}
            {%- set units = '((' ~ value ~ ') * 1e' ~ scale ~ ')' -%}
            {%- set unit = '0.' ~ '0' * (scale - 1) ~ '1' if scale > 0 else '1' -%}
            (case when abs({{ units }}) < 1e11 and abs({{ units }} - round({{ units }})) < 0.49e0
                then cast(cast(cast(round({{ units }}) as bigint) as decimal(12, 0)) * {{ unit }} as {{ type }})
                else {{ by_text }} end)
        {%- endif -%}
    {%- endcall -%}
{%- endmacro %}
