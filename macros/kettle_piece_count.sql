{% macro kettle_piece_count(pieces, trailing=false) -%}
    {%- set marks = adapter.dispatch('kettle_piece_count')(pieces, "case when _piece = '' then ' ' else 'x' end") -%}
    {{- 'length(' ~ marks ~ ')' if trailing else kettle_let('_m', marks, "case when _m = ' ' then 1 else length(rtrim(_m)) end") -}}
{%- endmacro %}

{% macro trino__kettle_piece_count(pieces, mark) -%}
    array_join(transform({{ pieces }}, _piece -> {{ mark }}), '')
{%- endmacro %}

{% macro duckdb__kettle_piece_count(pieces, mark) -%}
    array_to_string(list_transform({{ pieces }}, lambda _piece: {{ mark }}), '')
{%- endmacro %}

{% macro default__kettle_piece_count(pieces, mark) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
