{% macro kettle_code_units(text) -%}
    {%- if modules.re.fullmatch("'[ -&(-~]*'", text) -%}
        {{- text -}}
    {%- else -%}
        {{- kettle_regex_replace(text, "'[\\x{10000}-\\x{10FFFF}]'", "chr(65535) || '$0'") -}}
    {%- endif -%}
{%- endmacro %}
