{% macro kettle_digest(text, algorithm, form='hexadecimal') -%}
    {%- set digits = adapter.dispatch('kettle_digest')(text, algorithm) -%}
    {%- if form == 'binary' -%}
        from_hex({{ digits }})
    {%- elif form == 'decimal' -%}
        rtrim({{ kettle_map_pieces(digits, '..', 'cast(' ~ kettle_from_hex('_piece') ~ " as varchar) || '-'") }}, '-')
    {%- else -%}
        {{ digits }}
    {%- endif -%}
{%- endmacro %}

{% macro trino__kettle_digest(text, algorithm) -%}
    lower(to_hex({{ algorithm }}(to_utf8({{ text }}))))
{%- endmacro %}

{% macro duckdb__kettle_digest(text, algorithm) -%}
    {{ algorithm }}({{ text }})
{%- endmacro %}

{% macro default__kettle_digest(text, algorithm) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
