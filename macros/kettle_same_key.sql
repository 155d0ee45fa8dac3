{% macro kettle_same_key(a, b, type=none) -%}
    {{- adapter.dispatch('kettle_same_key')(a, b, type) -}}
{%- endmacro %}

{#- Trino hashes a join on = only. -#}
{% macro trino__kettle_same_key(a, b, type) -%}
    {%- set filler = {
        'boolean': 'false', 'integer': '0', 'bigint': '0', 'decimal': '0', 'double': '0', 'varchar': "''",
        'date': "date '1970-01-01'", 'timestamp': "timestamp '1970-01-01 00:00:00'",
    }.get(type) -%}
    {%- if filler -%}
        (coalesce({{ a }}, {{ filler }}) = coalesce({{ b }}, {{ filler }}) and (({{ a }}) is null) = (({{ b }}) is null))
    {%- else -%}
        {{- trino__kettle_same_key('cast(' ~ a ~ ' as varchar)', 'cast(' ~ b ~ ' as varchar)', 'varchar') -}}
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__kettle_same_key(a, b, type) -%}
    (({{ a }}) is not distinct from ({{ b }}))
{%- endmacro %}

{% macro default__kettle_same_key(a, b, type) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
