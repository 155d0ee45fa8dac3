{% macro kettle_xml_text(node) -%}
    {%- set code -%}
        case when _piece like '&#x%' then {{ kettle_from_hex('substr(_piece, 4, length(_piece) - 4)') }}
        else try_cast(substr(_piece, 3, length(_piece) - 3) as bigint) end
    {%- endset -%}
    {%- set character -%}
        case when _code in (9, 10, 13) or _code between 32 and 55295 or _code between 57344 and 65533 or _code between 65536 and 1114111
        then chr(cast(_code as integer)) else {{ kettle_fail("'the XML refers to a character that XML does not allow'") }} end
    {%- endset -%}
    {%- set plain -%}
        case when _piece like '<%' or _piece = '&;' then '' when _piece like '&#%' then {{ kettle_let('_code', code, character) }}
        else case _piece when '&amp;' then '&' when '&lt;' then '<' when '&gt;' then '>' when '&quot;' then chr(34) when '&apos;' then chr(39) else _piece end end
    {%- endset -%}
    {{- kettle_map_pieces(node, '<[^>]*>|&[^;]*;|[^<&]+', plain) -}}
{%- endmacro %}
