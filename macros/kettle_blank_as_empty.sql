{% macro kettle_blank_as_empty(text) -%}
    {{- kettle_regex_replace(text, "'^[\\t-\\r\\x1C- \\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200A}\\x{2028}\\x{2029}\\x{205F}\\x{3000}]+\\z'", "''") -}}
{%- endmacro %}
