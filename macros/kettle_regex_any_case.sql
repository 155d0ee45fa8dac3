{% macro kettle_regex_any_case(pattern) -%}
    {%- set spelled = namespace(pattern=pattern) -%}
    {%- for letter in 'a b c d e f g h i j k l m n o p q r s t u v w x y z'.split(' ') -%}
        {%- set spelled.pattern = spelled.pattern | replace(letter, '[' ~ letter | upper ~ letter ~ ']') -%}
    {%- endfor -%}
    {{- spelled.pattern -}}
{%- endmacro %}
