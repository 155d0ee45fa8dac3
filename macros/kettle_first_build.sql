{% macro kettle_first_build() -%}
    {{- 'false' if is_incremental() else 'true' -}}
{%- endmacro %}
