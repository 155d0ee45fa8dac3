{% macro kettle_quotient_as_integer(quotient) -%}
    {%- set body -%}
        case when _quotient is null then null
        when {{ kettle_js_nan_as_null('_quotient') }} is null then 0
        when _quotient >= 9223372036854775807e0 then 9223372036854775807
        when _quotient <= -9223372036854775807e0 then -9223372036854775807 - 1
        else cast(floor(_quotient + 5e-1) as bigint) end
    {%- endset -%}
    {{- kettle_let('_quotient', quotient, body) -}}
{%- endmacro %}
