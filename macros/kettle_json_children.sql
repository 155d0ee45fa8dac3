{% macro kettle_json_children(value) -%}
    case when {{ kettle_json_items__repeats_key(value) }} then array[{{ kettle_fail("'A JSON object has a key twice'") }}] {# -#}
    else {{ kettle_list_map('_item', kettle_json_items(value), kettle_json_items__value('_item')) }} end
{%- endmacro %}
