{% macro kettle_init_cap(text) -%}
    {{- kettle_map_pieces(text, '(?s)[\\p{L}\\p{Nd}_]+|.', "upper(replace(substr(_piece, 1, 1), 'ß', 'S')) || lower(substr(_piece, 2))") -}}
{%- endmacro %}
