{% macro kettle_js_whole(number) -%}
    {%- call(number) kettle_once(number) -%}
        coalesce(try_cast(cast({{ number }} as double) as bigint), sign({{ number }}) * 9223372036854775807)
    {%- endcall -%}
{%- endmacro %}
