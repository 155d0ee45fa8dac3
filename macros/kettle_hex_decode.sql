{% macro kettle_hex_decode(text, width) -%}
    {%- set padded = "substr('000', 1, (" ~ width ~ ' - length(' ~ text ~ ') % ' ~ width ~ ') % ' ~ width ~ ') || ' ~ text -%}
    {%- set failure = kettle_fail("'Kettle cannot read [' || _piece || '] as hexadecimal digits'") -%}
    {{- kettle_map_pieces(padded, '(?s).{' ~ width ~ '}', 'coalesce(chr(cast(' ~ kettle_from_hex('_piece') ~ ' as integer)), ' ~ failure ~ ')') -}}
{%- endmacro %}
