{% macro kettle_split_enclosed(text, part, delimiter, enclosure) -%}
    {#- Between two delimiters, exactly one enclosure opens a part. One, or more than two, close it. -#}
    {%- set cut = kettle_regex_quote(delimiter) -%}
    {%- set quote = kettle_regex_quote(enclosure) -%}
    {%- set plain = '[^' ~ cut ~ quote ~ ']*' -%}
    {%- set inside = '(?:' ~ cut ~ plain ~ '(?:' ~ quote ~ plain ~ quote ~ plain ~ ')?)*' -%}
    {%- set opened = '(?:' ~ quote ~ plain ~ inside ~ cut ~ plain ~ quote ~ plain ~ ')?' -%}
    {%- set whole = plain ~ opened ~ '(?:' ~ quote ~ plain ~ quote ~ '[^' ~ cut ~ ']*)?' -%}
    {%- set pattern = '^(?:' ~ whole ~ cut ~ '){' ~ (part - 1) ~ '}(' ~ whole ~ ')(?:' ~ cut ~ '|\\z)' -%}
    nullif({{ kettle_regex_group(text, kettle_quote(pattern), 1) }}, '')
{%- endmacro %}
