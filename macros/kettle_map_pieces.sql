{% macro kettle_map_pieces(text, pattern, change) -%}
    {{- adapter.dispatch('kettle_map_pieces')(text, pattern, change) -}}
{%- endmacro %}

{% macro trino__kettle_map_pieces(text, pattern, change) -%}
    array_join(transform(regexp_extract_all({{ text }}, {{ kettle_quote(pattern) }}), _piece -> {{ kettle_lambda_body(change) }}), '')
{%- endmacro %}

{% macro duckdb__kettle_map_pieces(text, pattern, change) -%}
    array_to_string(list_transform(regexp_extract_all({{ text }}, {{ kettle_quote(pattern) }}), lambda _piece: {{ kettle_lambda_body(change) }}), '')
{%- endmacro %}

{% macro default__kettle_map_pieces(text, pattern, change) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
