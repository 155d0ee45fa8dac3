{% macro kettle_xml_markup(element) -%}
    {%- set quoted = '(?:\\x22[^\\x22]*\\x22|\\x27[^\\x27]*\\x27)' -%}
    {%- set value = kettle_xml_text(kettle_regex_group('_pair', "'(?s)[\\x22\\x27](.*).\\z'", 1)) -%}
    {%- set escaped = "replace(replace(replace(_text, '&', '&amp;'), '<', '&lt;'), '>', '&gt;')" -%}
    {%- set attribute -%}
        ' ' || trim(split_part(_pair, '=', 1)) || '=' || chr(34) || replace({{ kettle_let('_text', value, escaped) }}, chr(34), '&quot;') || chr(34)
    {%- endset -%}
    {%- set attributes = kettle_list_map('_pair', "regexp_extract_all(_part, ' [^ =]+ *= *" ~ quoted ~ "')", attribute) -%}
    {%- set part -%}
        case when _part like '</%' then _part
        when _part like '<%' then {{ kettle_regex_group('_part', "'^[^ >]*'") }} || {{ kettle_sql_join(attributes, "''") }} || case when _part like '%></%' then '/>' else '>' end
        else {{ kettle_let('_text', kettle_xml_text('_part'), escaped) }} end
    {%- endset -%}
    {%- set parts = kettle_list_map('_part', "regexp_extract_all(_element, '<[^/][^>]*></[^>]*>|<[^>]*>|[^<]+')", part) -%}
    {%- set spelled -%}
        case when {{ kettle_regex_find('_element', "'&;|<[^ >]*:|<[^>]* (?:xmlns|[^ =>\\x22\\x27]*:[^ =>]*) *='") }}
        then {{ kettle_fail("'an element that is wanted as XML has a comment, CDATA or a namespace, which SQL cannot spell as Kettle does'") }}
        else {{ kettle_sql_join(parts, "''") }} end
    {%- endset -%}
    {{- kettle_let('_element', element, spelled) -}}
{%- endmacro %}
