{% macro kettle_code_point(character) -%}
    {{- adapter.dispatch('kettle_code_point')(character) -}}
{%- endmacro %}

{% macro trino__kettle_code_point(character) -%}
    codepoint(cast({{ character }} as varchar(1)))
{%- endmacro %}

{% macro duckdb__kettle_code_point(character) -%}
    unicode({{ character }})
{%- endmacro %}

{% macro default__kettle_code_point(character) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
