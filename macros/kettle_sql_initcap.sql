{% macro kettle_sql_initcap(text) -%}
    {{- kettle_map_pieces(text, '(?s)[\\p{L}\\p{Nd}]+|.', 'upper(substr(_piece, 1, 1)) || lower(substr(_piece, 2))') -}}
{%- endmacro %}
