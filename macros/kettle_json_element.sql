{% macro kettle_json_element(value, position) -%}
    {%- set items = kettle_json_items(value, '[') -%}
    {%- set at = 'case when abs(' ~ position ~ ') > 1000000000 then null when (' ~ position ~ ') < 0 then ' ~ position ~ ' else (' ~ position ~ ') + 1 end' -%}
    {{- kettle_json_trim(kettle_list_item(items, position | int + 1 if (position | string).isdigit() else at)) -}}
{%- endmacro %}
