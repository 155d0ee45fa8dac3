{% macro kettle_js_number(text) -%}
    {%- set decimal = kettle_regex_group('_text', "'\\A[-+]?(?:Infinity|(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)\\z'") -%}
    {%- set hex = kettle_regex_group('_text', "'\\A0[xX]([0-9a-fA-F]+)\\z'", 1) -%}
    {%- set number = "case when _text = '' then 0e0 else coalesce(cast(" ~ decimal ~ ' as double), ' ~ kettle_js_digits(hex, 16) ~ ') end' -%}
    {{- kettle_let('_text', kettle_js_trim(text), number) -}}
{%- endmacro %}
