{% macro kettle_sql_array_item(text) -%}
    {%- set body -%}
        case when _item is null then 'NULL'
        when {{ kettle_regex_find('_item', kettle_quote('\\A\\z|\\A(?i:null)\\z|[{}",\\\\ \\t-\\r]')) }}
        then '"' || replace(replace(_item, '\', '\\'), '"', '\"') || '"' else _item end
    {%- endset -%}
    {{- kettle_let('_item', text, body) -}}
{%- endmacro %}
