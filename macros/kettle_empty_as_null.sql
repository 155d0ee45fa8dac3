{% macro kettle_empty_as_null(value) -%}
    (case when cast({{ value }} as varchar) <> '' then {{ value }} end)
{%- endmacro %}
