{% macro kettle_length(text) -%}
    (2 * length({{ text }}) - length({{ kettle_regex_replace(text, "'[\\x{10000}-\\x{10FFFF}]'", "''") }}))
{%- endmacro %}
