{% macro kettle_json_quote(text, for_web=false) -%}
    {%- set special = '"\\\\\\x00-\\x1F' ~ ('/\\x7F-\\x{9F}\\x{2000}-\\x{20FF}' if for_web else '') -%}
    {%- set digits = [] -%}
    {%- for size in (4096, 256, 16, 1) -%}
        {%- do digits.append("substr('0123456789" ~ ('ABCDEF' if for_web else 'abcdef') ~ "', cast(floor(" ~ kettle_code_point('_piece') ~ ' / ' ~ size ~ 'e0) as integer) % 16 + 1, 1)') -%}
    {%- endfor -%}
    {%- set escaped -%}
        case when not {{ kettle_regex_find('_piece', kettle_quote('\\A[' ~ special ~ ']')) }} then _piece
        when _piece in ('"', '\', '/') then '\' || _piece
        else '\' || case _piece when chr(8) then 'b' when chr(9) then 't' when chr(10) then 'n' when chr(12) then 'f' when chr(13) then 'r'
        else 'u' || {{ digits | join(' || ') }} end end
    {%- endset -%}
    ('"' || {{ kettle_map_pieces(text, '[^' ~ special ~ ']+|[' ~ special ~ ']', escaped) }} || '"')
{%- endmacro %}
