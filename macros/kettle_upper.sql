{% macro kettle_upper(text) -%}
    upper(replace({{ text }}, 'ß', 'SS'))
{%- endmacro %}
