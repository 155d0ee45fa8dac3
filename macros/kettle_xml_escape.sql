{% macro kettle_xml_escape(text, in_attribute=false) -%}
    {%- set escapes = {"'&'": '&amp;', "'<'": '&lt;', "'>'": '&gt;', 'chr(13)': '&#xD;', 'chr(8232)': '&#8232;'} -%}
    {%- do escapes.update({'chr(34)': '&#34;', 'chr(9)': '&#x9;', 'chr(10)': '&#xA;'} if in_attribute else {}) -%}
    {{- 'replace(' * escapes | length ~ text -}}
    {%- for character, escape in escapes.items() -%}, {{ character }}, '{{ escape }}'){%- endfor -%}
{%- endmacro %}
