{% macro kettle_text_order(text) -%}
    {{- kettle_regex_replace(text, "'[\\x{E000}-\\x{FFFF}]'", "chr(1114111) || '$0'") -}}
{%- endmacro %}
