{% macro kettle_squeeze(text) -%}
    {%- set space = '[\\t-\\r\\x1c-\\x20\\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200a}\\x{2028}\\x{2029}\\x{205f}\\x{3000}]' -%}
    {{- kettle_regex_replace(kettle_trim(text), "'(" ~ space ~ ")" ~ space ~ "+'", "'$1'") -}}
{%- endmacro %}
