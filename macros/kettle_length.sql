{% macro kettle_length(text) -%}
    (2 * length({{ text }}) - length({{ kettle_regexp_remove(text, '[\\x{10000}-\\x{10FFFF}]') }}))
{%- endmacro %}
