{% macro kettle_js_element(texts, position) -%}
    {{- adapter.dispatch('kettle_js_element')(texts, position) -}}
{%- endmacro %}

{% macro trino__kettle_js_element(texts, position) -%}
    {%- if (position | string).isdigit() -%}
        element_at({{ texts }}, {{ position | int + 1 }})
    {%- else -%}
        element_at({{ texts }}, case when ({{ position }}) between 0 and 2147483646 then ({{ position }}) + 1 end)
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__kettle_js_element(texts, position) -%}
    list_extract({{ texts }}, case when ({{ position }}) between 0 and 2147483646 then ({{ position }}) + 1 end)
{%- endmacro %}

{% macro default__kettle_js_element(texts, position) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
