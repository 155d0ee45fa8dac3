{% macro kettle_split_part(text, delimiter, part) -%}
    nullif(split_part({{ text }}, {{ delimiter }}, {{ part }}), '')
{%- endmacro %}
