{% macro kettle_mark_words(text, unicode_classes=false) -%}
    {%- set letter = '[\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}\\x{200C}\\x{200D}]' if unicode_classes else '(?:[\\p{L}\\p{Nd}]\\p{Mn}*|_)' -%}
    {%- set marks = 'chr(65535) || chr(65535)' -%}
    {{- kettle_regex_replace(text, "'" ~ letter ~ "+'", marks ~ " || '$0' || " ~ marks) -}}
{%- endmacro %}
