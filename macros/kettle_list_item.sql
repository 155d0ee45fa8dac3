{% macro kettle_list_item(list, position) -%}
    {{- adapter.dispatch('kettle_list_item')(list, position) -}}
{%- endmacro %}

{% macro trino__kettle_list_item(list, position) -%}
    element_at({{ list }}, {{ position }})
{%- endmacro %}

{% macro duckdb__kettle_list_item(list, position) -%}
    list_extract({{ list }}, {{ position }})
{%- endmacro %}

{% macro default__kettle_list_item(list, position) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
