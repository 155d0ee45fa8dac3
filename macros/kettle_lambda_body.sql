{% macro kettle_lambda_body(body) -%}
    {{- '\n        ' if body | length > 80 }}{{ body | trim -}}
{%- endmacro %}
