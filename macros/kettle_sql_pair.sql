{% macro kettle_sql_pair(first, second) -%}
    case when ({{ first }}) is not null and ({{ second }}) is not null then row({{ first }}, {{ second }}) end
{%- endmacro %}
