{% macro kettle_js_to_fixed(number, places) -%}
    {#- Only an odd multiple of this power of two is an exact half. -#}
    {%- set nudged = 'case when abs(_js) * ' ~ 2 ** (places + 1) ~ ' % 2 = 1 then _js * 1.000000000000001e0 when _js = 0 then 0e0 else _js end' -%}
    {%- set text = 'case when abs(_js) < 1e19 then ' ~ kettle_format_number(nudged, type='double', places=places) ~ ' else ' ~ kettle_js_text('_js') ~ ' end' -%}
    {{- kettle_let('_js', number, text) -}}
{%- endmacro %}
