{% macro kettle_levenshtein(a, b) -%}
    {{- adapter.dispatch('kettle_levenshtein')(a, b) -}}
{%- endmacro %}

{% macro trino__kettle_levenshtein(a, b) -%}
    levenshtein_distance({{ a }}, {{ b }})
{%- endmacro %}

{% macro duckdb__kettle_levenshtein(a, b) -%}
    {#- DuckDB counts bytes, so each character first becomes its place among those of both texts. -#}
    {%- set place = 'chr(list_position(_alphabet, _piece))' -%}
    {%- set distance = 'levenshtein(' ~ kettle_map_pieces(a, '(?s).', place) ~ ', ' ~ kettle_map_pieces(b, '(?s).', place) ~ ')' -%}
    {{- kettle_let('_alphabet', 'list_distinct(regexp_extract_all(' ~ a ~ ' || ' ~ b ~ ", '(?s).'))", distance) -}}
{%- endmacro %}

{% macro default__kettle_levenshtein(a, b) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
