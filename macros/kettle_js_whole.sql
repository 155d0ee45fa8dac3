{% macro kettle_js_whole(number) -%}
    coalesce(try_cast(cast({{ number }} as double) as bigint), sign({{ number }}) * 9223372036854775807)
{%- endmacro %}
