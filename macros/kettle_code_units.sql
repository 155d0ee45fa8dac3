{% macro kettle_code_units(text) -%}
    {{- kettle_regex_replace(text, "'[\\x{10000}-\\x{10FFFF}]'", "chr(65535) || '$0'") -}}
{%- endmacro %}
