{% macro kettle_sql_md5(text) -%}
    {{- adapter.dispatch('kettle_sql_md5')(text) -}}
{%- endmacro %}

{% macro trino__kettle_sql_md5(text) -%}
    lower(to_hex(md5(to_utf8({{ text }}))))
{%- endmacro %}

{% macro duckdb__kettle_sql_md5(text) -%}
    md5({{ text }})
{%- endmacro %}

{% macro default__kettle_sql_md5(text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
