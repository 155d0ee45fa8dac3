{% macro kettle_length(text) -%}
    {%- call(text) kettle_once(text) -%}
        (2 * length({{ text }}) - length({{ kettle_regex_replace(text, "'[\\x{10000}-\\x{10FFFF}]'", "''") }}))
    {%- endcall -%}
{%- endmacro %}
