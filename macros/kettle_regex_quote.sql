{% macro kettle_regex_quote(text) -%}
    {%- for character in text -%}
        {{- '\\' if character in '\\.^$|?*+()[]{}-' else '' }}{{ character -}}
    {%- endfor -%}
{%- endmacro %}
