{% macro kettle_unescape_markup(text, html=false) -%}
    {%- set digits = 'substr(_piece, 3, length(_piece) - 3)' -%}
    {%- set code -%}
        case when lower(_piece) like '&#x%;' then {{ kettle_from_hex('substr(' ~ digits ~ ', 2)') }}
        when _piece like '&#%;' and {{ kettle_regex_replace(digits, "'[0-9]'", "''") }} = '' then try_cast({{ digits }} as bigint)
        when _piece like '&%;' then try_cast(split_part(split_part({{ kettle_entities(html) }}, _piece, 2), '[', 1) as bigint) end
    {%- endset -%}
    {%- set unescaped = kettle_let('_code', code, 'case when _code < 65536 then chr(cast(_code as integer)) else _piece end') -%}
    {{- kettle_map_pieces(text, '(?s)&[^&;]*;|[^&]+|.', unescaped) -}}
{%- endmacro %}
