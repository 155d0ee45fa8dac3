{% macro kettle_xml_value(node, path) -%}
    {{- kettle_xml_text(kettle_list_item(kettle_xml_select(node, path), 1)) -}}
{%- endmacro %}
