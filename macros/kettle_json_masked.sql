{% macro kettle_json_masked(value, type) -%}
    case when {{ kettle_json_native(value, type) }} is null
        then {{ kettle_json_text(value, 'kettle', 'written') }} end
{%- endmacro %}
