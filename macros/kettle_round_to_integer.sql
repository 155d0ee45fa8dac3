{% macro kettle_round_to_integer(value) -%}
    cast(floor({{ value }}) + case when ({{ value }}) - floor({{ value }}) >= 0.5 then 1 else 0 end as bigint)
{%- endmacro %}
