{% macro kettle_from_code_units(text) -%}
    {%- set wide = '\\x{10000}-\\x{10FFFF}' -%}
    {%- set joined -%}
        case when {{ kettle_regex_find('_units', "'(?:\\A|[^\\x{FFFF}])[" ~ wide ~ "]|\\x{FFFF}(?:[^" ~ wide ~ "]|\\z)'") }}
        then {{ kettle_fail("'A script cuts a character beyond U+FFFF in half, and SQL cannot hold the half'") }}
        else replace(_units, chr(65535), '') end
    {%- endset -%}
    {{- kettle_let('_units', text, joined) -}}
{%- endmacro %}
