{% macro kettle_js_parse_long(text) -%}
    try_cast({{ kettle_regex_group(text, "'\\A[-+]?[0-9]+\\z'") }} as bigint)
{%- endmacro %}
