{% macro kettle_regex_replace(text, pattern, replacement) -%}
    {{- adapter.dispatch('kettle_regex_replace')(text, pattern, replacement) -}}
{%- endmacro %}

{% macro trino__kettle_regex_replace(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}

{% macro duckdb__kettle_regex_replace(text, pattern, replacement) -%}
    {#- RE2 writes a group as \1. Two noncharacters hold the escaped backslashes and dollars meanwhile. -#}
    {%- if modules.re.fullmatch("(?:'[^'\\\\]*'|chr\\((?!36\\)|92\\))[0-9]+\\)| \\|\\| )+", replacement) -%}
        {%- set rewrite = replacement.replace('$', '\\') -%}
    {%- else -%}
        {%- set held = "replace(replace(" ~ replacement ~ ", '\\\\', chr(64976)), '\\$', chr(64977))" -%}
        {%- set rewrite = "replace(translate(" ~ held ~ ", '$' || chr(64977) || '\\', '\\$'), chr(64976), '\\\\')" -%}
    {%- endif -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ rewrite }}, 'g')
{%- endmacro %}

{% macro default__kettle_regex_replace(text, pattern, replacement) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
