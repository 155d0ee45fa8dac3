{% macro kettle_js_trim(text) -%}
    {%- set space = '[\\t-\\r \\x{A0}\\x{1680}\\x{2000}-\\x{200A}\\x{2028}\\x{2029}\\x{202F}\\x{205F}\\x{3000}\\x{FEFF}]+' -%}
    {{- kettle_regex_replace(text, "'\\A" ~ space ~ '|' ~ space ~ "\\z'", "''") -}}
{%- endmacro %}
