{% macro kettle_soundex(text, refined=false) -%}
    {%- set alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ' -%}
    {%- set heard = '_letters' if refined else "substr(_letters, 1, 1) || replace(replace(substr(_letters, 2), 'H', ''), 'W', '')" -%}
    {%- set codes = '01360240043788015936020505' if refined else '01230120022455012623010202' -%}
    {%- set digits = 'translate(' ~ heard ~ ", '" ~ alphabet ~ "', '" ~ codes ~ "')" -%}
    {%- set digits = kettle_map_pieces(digits, '0+|1+|2+|3+|4+|5+|6+|7+|8+|9+', 'substr(_piece, 1, 1)') -%}
    {%- set code -%}
        case when _letters = '' then ''
        when {{ kettle_regex_replace('_letters', "'[A-Z]'", "''") }} <> '' then {{ kettle_fail("'Soundex has no code for a letter of ' || _letters") }}
        else substr(_letters, 1, 1) || {{ digits if refined else 'rpad(replace(substr(' ~ digits ~ ", 2), '0', ''), 3, '0')" }} end
    {%- endset -%}
    {{- kettle_let('_letters', kettle_upper(kettle_regex_replace(text, "'\\P{L}'", "''")), code) -}}
{%- endmacro %}
