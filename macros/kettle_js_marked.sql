{% macro kettle_js_marked(text) -%}
    regexp_extract_all({{ text }}, {{ "'\\x{FFFF}([^\\x{FFFF}]*)\\x{FFFF}'" }}, 1)
{%- endmacro %}
