{#- A regular expression cannot count brackets, so this one spells out the 19 levels that a valid item can have. -#}
{% macro kettle_json_items(value, brackets='[{') -%}
    {%- set level = '(?:[^\\[\\]{}"]+|' ~ kettle_json_items__string() -%}
    {%- set nested = (level ~ '|[\\[{]') * 18 ~ level ~ ')*' ~ '[\\]}])*' * 18 -%}
    {%- set item = '(?:[^,\\[\\]{}"]+|' ~ kettle_json_items__string() ~ '|[\\[{]' ~ nested ~ '[\\]}])+' -%}
    {%- set inside = kettle_quote('(?s)\\A[' ~ brackets.replace('[', '\\[') ~ '](.*).\\z') -%}
    regexp_extract_all({{ kettle_json_trim('coalesce(regexp_extract(' ~ value ~ ', ' ~ inside ~ ", 1), '')") }}, {{ kettle_quote(item) }})
{%- endmacro %}

{% macro kettle_json_items__string() -%}
    "(?:[^"\\]+|\\.)*"
{%- endmacro %}

{% macro kettle_json_items__key(item) -%}
    {{- kettle_json_string('regexp_extract(' ~ item ~ ', ' ~ kettle_quote(kettle_json_items__string()) ~ ')') -}}
{%- endmacro %}

{% macro kettle_json_items__repeats_key(value) -%}
    {%- set keys = kettle_list_map('_item', kettle_json_items(value, '{'), kettle_json_items__key('_item')) -%}
    {{- kettle_let('_keys', keys, kettle_js_count('array_distinct(_keys)') ~ ' < ' ~ kettle_js_count('_keys')) -}}
{%- endmacro %}

{#- The start of an object's item. -#}
{% macro kettle_json_items__named() -%}
    {{- kettle_quote('\\A\\s*"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"\\s*:') -}}
{%- endmacro %}

{% macro kettle_json_items__value(item) -%}
    {{- kettle_json_trim('regexp_replace(' ~ item ~ ', ' ~ kettle_json_items__named() ~ ", '')") -}}
{%- endmacro %}
