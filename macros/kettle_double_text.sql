{% macro kettle_double_text(value) -%}
    {{- adapter.dispatch('kettle_double_text')(value) -}}
{%- endmacro %}

{% macro trino__kettle_double_text(value) -%}
    case when ({{ value }}) is not null then format('%s', {{ value }}) end
{%- endmacro %}

{% macro duckdb__kettle_double_text(value) -%}
    {%- set digits = "trim(replace(split_part(cast(abs(_number) as varchar), 'e', 1), '.', ''), '0')" -%}
    {%- set text -%}
        case when isnan(_number) then 'NaN' when isinf(_number) then replace(cast(_number as varchar), 'inf', 'Infinity')
        when _number = 0 or abs(_number) >= 1e-3 and abs(_number) < 1e7 then cast(_number as varchar)
        else case when _number < 0 then '-' else '' end || substr({{ digits }}, 1, 1) || '.' || coalesce(nullif(substr({{ digits }}, 2), ''), '0')
        || 'E' || cast(coalesce(try_cast(split_part(cast(_number as varchar), 'e', 2) as integer),
            case when abs(_number) < 1 then -4 else strpos(cast(abs(_number) as varchar), '.') - 2 end) as varchar) end
    {%- endset -%}
    {{- kettle_let('_number', value, text) -}}
{%- endmacro %}

{% macro default__kettle_double_text(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
