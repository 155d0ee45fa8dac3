{% macro kettle_quote(text) -%}
    '{{ text.replace("'", "''") }}'
{%- endmacro %}
