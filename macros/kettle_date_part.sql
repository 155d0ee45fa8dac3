{% macro kettle_date_part(value, part) -%}
    {%- if part == 'day_of_week' -%}
        ({{ kettle_date_part(value, 'iso_day_of_week') }} % 7 + 1)
    {%- elif part in ['week', 'week_year'] -%}
        {%- set saturday = kettle_add_to_date(value, '7 - ' ~ kettle_date_part(value, 'day_of_week'), 'day') -%}
        {{- kettle_divide(kettle_date_part(saturday, 'day_of_year') ~ ' + 6', 7) if part == 'week' else 'year(' ~ saturday ~ ')' -}}
    {%- else -%}
        {{- adapter.dispatch('kettle_date_part')(value, part) -}}
    {%- endif -%}
{%- endmacro %}

{% macro trino__kettle_date_part(value, part) -%}
    {%- if part == 'microsecond' -%}
        cast(substr(cast(cast({{ value }} as timestamp(6)) as varchar), -6) as bigint)
    {%- else -%}
        {{ {'day_of_year': 'day_of_year', 'iso_day_of_week': 'day_of_week', 'iso_week': 'week', 'iso_week_year': 'year_of_week'}[part] }}({{ value }})
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__kettle_date_part(value, part) -%}
    {%- if part == 'microsecond' -%}
        (microsecond(cast({{ value }} as timestamp)) % 1000000)
    {%- else -%}
        {{ {'day_of_year': 'dayofyear', 'iso_day_of_week': 'isodow', 'iso_week': 'week', 'iso_week_year': 'isoyear'}[part] }}({{ value }})
    {%- endif -%}
{%- endmacro %}

{% macro default__kettle_date_part(value, part) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
