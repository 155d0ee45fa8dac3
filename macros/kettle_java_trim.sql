{% macro kettle_java_trim(text) -%}
    {{- kettle_regex_replace(text, "'^[\\x{0}-\\x{20}]+|[\\x{0}-\\x{20}]+\\z'", "''") -}}
{%- endmacro %}
