{% macro kettle_js_trim(text) -%}
    {%- set space = kettle_js_blank() ~ '+' -%}
    {{- kettle_regex_replace(text, "'\\A" ~ space ~ '|' ~ space ~ "\\z'", "''") -}}
{%- endmacro %}
