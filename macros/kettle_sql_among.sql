{% macro kettle_sql_among(sought, members, form) -%}
    {{- adapter.dispatch('kettle_sql_among')(sought, members, form) -}}
{%- endmacro %}

{% macro trino__kettle_sql_among(sought, members, form) -%}
    contains(transform({{ members }}, _member -> {{ form }}), {{ sought }})
{%- endmacro %}

{% macro duckdb__kettle_sql_among(sought, members, form) -%}
    {%- set forms = 'list_transform(' ~ members ~ ', lambda _member: ' ~ form ~ ')' -%}
    (case when list_contains({{ forms }}, {{ sought }}) then true {# -#}
    when ({{ sought }}) is not null and list_count({{ members }}) = len({{ members }}) then false end)
{%- endmacro %}

{% macro default__kettle_sql_among(sought, members, form) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
