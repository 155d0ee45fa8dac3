{% macro kettle_piece(pieces, index) -%}
    {{- adapter.dispatch('kettle_piece')(pieces, index) -}}
{%- endmacro %}

{% macro trino__kettle_piece(pieces, index) -%}
    element_at({{ pieces }}, cast(greatest({{ index }}, 0) + 1 as integer))
{%- endmacro %}

{% macro duckdb__kettle_piece(pieces, index) -%}
    list_extract({{ pieces }}, greatest({{ index }}, 0) + 1)
{%- endmacro %}

{% macro default__kettle_piece(pieces, index) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
