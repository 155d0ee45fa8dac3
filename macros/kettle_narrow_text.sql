{% macro kettle_narrow_text(text) -%}
    (case when {{ kettle_regex_find(text, "'[\\x{10000}-\\x{10FFFF}]'") }} {# -#}
    then {{ kettle_fail("'A regular expression of a script meets a character beyond U+FFFF, and SQL cannot match its halves'") }} else {{ text }} end)
{%- endmacro %}
