{% macro kettle_js_parse_float(text) -%}
    cast({{ kettle_regex_group(text, "'\\A" ~ kettle_js_blank() ~ "*([-+]?(?:Infinity|(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?))'", 1) }} as double)
{%- endmacro %}
