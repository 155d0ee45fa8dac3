{% macro kettle_text_key() -%}
    {%- set folded = kettle_collated('_text', kwargs) -%}
    {%- set texts = kettle_list_map('_text', 'array[' ~ varargs | join(', ') ~ ']',
        "case when _text <> '' then " ~ folded ~ ' end' if kwargs.get('empty_is_null') else folded) -%}
    {{- kettle_sql_join(kettle_list_map('_text', texts, "coalesce(cast(length(_text) as varchar) || ':' || _text, '-')"), "''") -}}
{%- endmacro %}
