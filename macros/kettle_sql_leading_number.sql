{% macro kettle_sql_leading_number(text, type='double') -%}
    {%- set digits = '[0-9]+' if type == 'bigint' else '(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?' -%}
    {%- set number = kettle_regex_group(text, "'\\A[ \\t\\n\\r]*([-+]?" ~ digits ~ ")'", 1) -%}
    cast(case when ({{ text }}) is not null then coalesce({{ number }}, '0') end as {{ type }})
{%- endmacro %}
