{% macro kettle_is_nan(number) -%}
    (({{ number }}) is not distinct from cast('NaN' as double))
{%- endmacro %}
