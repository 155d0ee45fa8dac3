{% macro kettle_halves(text) -%}
    {%- set point = kettle_code_point('_piece') -%}
    {%- set halves = 'chr(cast(983040 + ' ~ kettle_divide(point, 1024) ~ ' as integer)) || chr(cast(1048576 + ' ~ point ~ ' % 1024 as integer))' -%}
    {{- kettle_map_pieces(text, '[\\x{10000}-\\x{10FFFF}]|[^\\x{10000}-\\x{10FFFF}]+', 'case when ' ~ kettle_code_point('substr(_piece, 1, 1)') ~ ' > 65535 then ' ~ halves ~ ' else _piece end') -}}
{%- endmacro %}
