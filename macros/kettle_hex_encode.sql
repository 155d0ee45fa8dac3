{% macro kettle_hex_encode(text, width) -%}
    {%- set code = kettle_code_point('_piece') -%}
    {%- set digits -%}
        case when {{ code }} < 65536 then {{ adapter.dispatch('kettle_hex_digits')(code, width) }}
        else {{ adapter.dispatch('kettle_hex_digits')('55232 + ' ~ kettle_divide(code, 1024), width) }}
        || {{ adapter.dispatch('kettle_hex_digits')('56320 + ' ~ code ~ ' % 1024', width) }} end
    {%- endset -%}
    {{- kettle_map_pieces(text, '(?s).', digits) -}}
{%- endmacro %}

{% macro trino__kettle_hex_digits(number, width) -%}
    format('%0{{ width }}X', ({{ number }}) % {{ 16 ** width }})
{%- endmacro %}

{% macro duckdb__kettle_hex_digits(number, width) -%}
    printf('%0{{ width }}X', ({{ number }}) % {{ 16 ** width }})
{%- endmacro %}

{% macro default__kettle_hex_digits(number, width) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
