{% macro kettle_regexp_quote(text) -%}
    {%- for character in text -%}
        {{- '\\' if character in '\\.^$|?*+()[]{}-' else '' }}{{ character -}}
    {%- endfor -%}
{%- endmacro %}
