{% macro kettle_cut(text, start, end) -%}
    {#- A noncharacter before each character beyond U+FFFF makes it count twice, as in Java. -#}
    {%- set wide = '[\\x{10000}-\\x{10FFFF}]' -%}
    {%- set units = kettle_regex_replace(text, "'" ~ wide ~ "'", "chr(65535) || '$0'") -%}
    {%- set length = 'length(' ~ units ~ ')' -%}
    {%- if end >= 0 -%}
        {%- set part = 'substr(' ~ units ~ ', ' ~ (start + 1) ~ ', ' ~ (end - start) ~ ')' -%}
    {%- else -%}
        {%- set head = 'substr(' ~ units ~ ', 1, ' ~ length ~ ' - ' ~ start | abs ~ ')' -%}
        {%- set part = 'substr(' ~ head ~ ', greatest(' ~ length ~ ' - ' ~ end | abs ~ ', 0) + 1)' -%}
    {%- endif -%}
    {%- set result = 'replace(' ~ kettle_regex_replace(part, "'^" ~ wide ~ "|\\x{FFFF}\\z'", "'?'") ~ ", chr(65535), '')" -%}
    {%- if start == 0 -%}
        {{ result }}
    {%- elif start | abs > end | abs -%}
        (case when ({{ text }}) = '' then '' end)
    {%- else -%}
        (case when ({{ text }}) = '' then '' when {{ length }} >= {{ start | abs }} then {{ result }} end)
    {%- endif -%}
{%- endmacro %}
