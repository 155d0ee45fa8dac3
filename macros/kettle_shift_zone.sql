{% macro kettle_shift_zone(value, from_zone, to_zone) -%}
    {%- if from_zone == to_zone -%}
        ({{ value }})
    {%- else -%}
        {{- adapter.dispatch('kettle_shift_zone')(value, from_zone, to_zone) -}}
    {%- endif -%}
{%- endmacro %}

{% macro trino__kettle_shift_zone(value, from_zone, to_zone) -%}
    cast(at_timezone(with_timezone(cast({{ value }} as timestamp(6)), '{{ from_zone }}'), '{{ to_zone }}') as timestamp(6))
{%- endmacro %}

{% macro duckdb__kettle_shift_zone(value, from_zone, to_zone) -%}
    timezone('{{ to_zone }}', timezone('{{ from_zone }}', cast({{ value }} as timestamp)))
{%- endmacro %}

{% macro default__kettle_shift_zone(value, from_zone, to_zone) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
