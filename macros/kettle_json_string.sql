{% macro kettle_json_string(value) -%}
    {{- adapter.dispatch('kettle_json_string')(value) -}}
{%- endmacro %}

{% macro trino__kettle_json_string(value) -%}
    case when starts_with({{ value }}, '"') then json_extract_scalar({{ value }}, '$') end
{%- endmacro %}

{% macro duckdb__kettle_json_string(value) -%}
    {%- call(value) kettle_once(value) -%}
        json_extract_string(case when starts_with({{ value }}, '"') then {{ value }} end, '$')
    {%- endcall -%}
{%- endmacro %}

{% macro default__kettle_json_string(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
