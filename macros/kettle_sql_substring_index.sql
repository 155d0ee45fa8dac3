{% macro kettle_sql_substring_index(text, delimiter, count) -%}
    {{- adapter.dispatch('kettle_sql_substring_index')(text, delimiter, count) -}}
{%- endmacro %}

{% macro trino__kettle_sql_substring_index(text, delimiter, count) -%}
    {%- set first = 'case when (' ~ count ~ ') < 0 then greatest(cardinality(_pieces) + (' ~ count ~ ') + 1, 1) else 1 end' -%}
    array_join({{ kettle_let('_pieces', 'split(' ~ text ~ ', ' ~ delimiter ~ ')', 'slice(_pieces, ' ~ first ~ ', abs(' ~ count ~ '))') }}, {{ delimiter }})
{%- endmacro %}

{% macro duckdb__kettle_sql_substring_index(text, delimiter, count) -%}
    array_to_string(list_slice(string_split({{ text }}, {{ delimiter }}), case when ({{ count }}) < 0 then {{ count }} else 1 end, case when ({{ count }}) < 0 then -1 else {{ count }} end), {{ delimiter }})
{%- endmacro %}

{% macro default__kettle_sql_substring_index(text, delimiter, count) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
