{% macro kettle_json_native(value, type) -%}
    {%- if type == 'bigint' -%}
        case when {{ kettle_regex_find(value, "'\\A-?[0-9]{10,19}\\z'") }} and try_cast({{ value }} as bigint) not between -2147483648 and 2147483647
        then try_cast({{ value }} as bigint) end
    {%- else -%}
        case when {{ kettle_regex_find(value, "'\\A-?[0-9]+[.eE]'") }} and length({{ value }}) {{ '<=' if type == 'double' else '>' }} 18
        then cast({{ value }} as {{ 'double' if type == 'double' else 'decimal(38, 18)' }}) end
    {%- endif -%}
{%- endmacro %}
