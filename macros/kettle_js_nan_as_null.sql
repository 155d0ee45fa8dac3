{% macro kettle_js_nan_as_null(number) -%}
    {{- adapter.dispatch('kettle_js_nan_as_null')(number) -}}
{%- endmacro %}

{% macro trino__kettle_js_nan_as_null(number) -%}
    {{- kettle_let('_number', number, 'case when not is_nan(_number) then _number end') -}}
{%- endmacro %}

{% macro duckdb__kettle_js_nan_as_null(number) -%}
    nullif({{ number }}, cast('NaN' as double))
{%- endmacro %}

{% macro default__kettle_js_nan_as_null(number) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
