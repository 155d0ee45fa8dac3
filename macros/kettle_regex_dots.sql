{% macro kettle_regex_dots(pattern) -%}
    {{- pattern | replace('\\\\', '\\x5C') | replace('\\.', '\\x2E') | replace('.', '[^\\n\\r\\x{85}\\x{2028}\\x{2029}]') -}}
{%- endmacro %}
