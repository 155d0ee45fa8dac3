{% macro kettle_sql_uncut(list, bytes) -%}
    {%- set refusal = kettle_fail("'a list passes the " ~ bytes ~ " bytes at which MySQL cuts it: see group_concat_max_len (K309)'") -%}
    {{- kettle_let('_list', list, 'case when ' ~ kettle_sql_byte_length('_list') ~ ' > ' ~ bytes ~ ' then ' ~ refusal ~ ' else _list end') -}}
{%- endmacro %}
