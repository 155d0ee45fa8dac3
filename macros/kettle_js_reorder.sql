{% macro kettle_js_reorder(texts, method) -%}
    {%- if method == 'sort' -%}
        {%- set sorted = 'array_sort(' ~ kettle_list_map('_text', texts, kettle_text_order('_text')) ~ ')' -%}
        {{- kettle_list_map('_text', sorted, kettle_regex_replace('_text', "'\\x{10FFFF}([\\x{E000}-\\x{FFFF}])'", "'$1'")) -}}
    {%- else -%}
        {{- adapter.dispatch('kettle_js_reorder')(texts) -}}
    {%- endif -%}
{%- endmacro %}

{% macro trino__kettle_js_reorder(texts) -%}
    reverse({{ texts }})
{%- endmacro %}

{% macro duckdb__kettle_js_reorder(texts) -%}
    list_reverse({{ texts }})
{%- endmacro %}

{% macro default__kettle_js_reorder(texts) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
