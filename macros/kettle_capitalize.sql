{% macro kettle_capitalize(text) -%}
    {{- kettle_map_pieces(text, '(?s)\\p{L}+|.', "case when substr(_piece, 1, 1) = 'ß' then 'ß' else upper(substr(_piece, 1, 1)) end || substr(_piece, 2)") -}}
{%- endmacro %}
