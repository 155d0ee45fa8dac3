{% macro kettle_add_to_date(value, amount, unit) -%}
    {{- adapter.dispatch('kettle_add_to_date')(value, amount, unit) -}}
{%- endmacro %}

{% macro trino__kettle_add_to_date(value, amount, unit) -%}
    {%- if unit == 'millisecond' -%}
        {#- Trino's amount has 32 bits. -#}
        date_add('millisecond', ({{ amount }}) % 86400000, date_add('day', ({{ amount }}) / 86400000, cast({{ value }} as timestamp(6))))
    {%- else -%}
        date_add('{{ unit }}', {{ amount }}, cast({{ value }} as timestamp(6)))
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__kettle_add_to_date(value, amount, unit) -%}
    {%- if unit == 'millisecond' -%}
        (cast({{ value }} as timestamp) + to_microseconds(cast({{ amount }} as bigint) * 1000))
    {%- else -%}
        (cast({{ value }} as timestamp) + to_{{ unit }}s(cast({{ amount }} as {{ 'integer' if unit in ['day', 'month', 'year'] else 'bigint' }})))
    {%- endif -%}
{%- endmacro %}

{% macro default__kettle_add_to_date(value, amount, unit) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
