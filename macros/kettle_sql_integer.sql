{% macro kettle_sql_integer(text, type='bigint', or_null=false) -%}
    case when {{ kettle_regex_find(text, "'\\A[-+]?[0-9]+\\z'") }} then {{ 'try_cast' if or_null else 'cast' }}({{ text }} as {{ type }})
    {%- if not or_null %} when ({{ text }}) is not null then {{ kettle_fail("'[' || " ~ text ~ " || '] is not a whole number'", type) }}{% endif %} end
{%- endmacro %}
