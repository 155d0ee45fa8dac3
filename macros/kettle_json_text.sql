{% macro kettle_json_text(value, style, nested='spelled', keeps_null=false) -%}
    {%- set text -%}
        case when starts_with(_value, '"') then {{ kettle_json_string('_value') }}
        {{ '' if keeps_null else "when _value = 'null' then null" }}
        {% if style != 'written' %} when {{ kettle_regex_find('_value', "'\\A[-0-9]'") }} then {{ kettle_json_number('_value', style) }} {% endif %}
        {% if nested == 'null' %} when substr(_value, 1, 1) in ('[', '{') then null {% endif %} else _value end
    {%- endset -%}
    {%- if nested == 'spelled' and style != 'written' -%}
        coalesce({{ kettle_json_spelled(kettle_regex_group(value, "'(?s)\\A[\\[{].*'"), style) }}, {{ kettle_let('_value', value, text) }})
    {%- else -%}
        {{- kettle_let('_value', value, text) -}}
    {%- endif -%}
{%- endmacro %}
