{% macro kettle_xml_value(node, path, gives='text') -%}
    {%- set nodes = kettle_xml_select(node, path) -%}
    {%- if gives == 'count' -%}
        cast(length({{ kettle_sql_join(kettle_list_map('_one', nodes, "'x'"), "''") }}) as varchar)
    {%- elif gives == 'markup' -%}
        {{- kettle_xml_markup(kettle_list_item(nodes, 1)) -}}
    {%- elif gives == 'text' -%}
        {{- kettle_xml_text(kettle_list_item(nodes, 1)) -}}
    {%- else -%}
        {{- kettle_regex_group(kettle_list_item(nodes, 1), "'^<" ~ ('(?:[^ >:]*:)?' if gives == 'local-name' else '') ~ "([^ >]*)'", 1) -}}
    {%- endif -%}
{%- endmacro %}
