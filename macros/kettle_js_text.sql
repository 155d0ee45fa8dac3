{% macro kettle_js_text(number) -%}
    {%- set digits = 'cast(_js as varchar)' -%}
    {%- set text -%}
        case when abs(_js) < 1e15 and _js = floor(_js) then cast(cast(_js as bigint) as varchar)
        when abs(_js) >= 1e-6 and abs(_js) < 1e15 then rtrim(cast(cast({{ digits }} as decimal(38, 23)) as varchar), '0')
        when abs(_js) >= 1e15 and abs(_js) < 1e21 then rtrim(rtrim(cast(cast({{ digits }} as decimal(38, 3)) as varchar), '0'), '.')
        else replace(replace(replace({{ kettle_double_text('_js') }}, '.0E', 'E'), 'E-', 'e-'), 'E', 'e+') end
    {%- endset -%}
    {{- kettle_let('_js', number, text) -}}
{%- endmacro %}
