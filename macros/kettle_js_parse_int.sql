{% macro kettle_js_parse_int(text, radix=none) -%}
    {%- set start = '\\A[\\t-\\r \\x{A0}\\x{1680}\\x{2000}-\\x{200A}\\x{2028}\\x{2029}\\x{202F}\\x{205F}\\x{3000}\\x{FEFF}]*' -%}
    {%- set cases = [] -%}
    {%- for base, prefix in ([(16, '0[xX]'), (8, '0'), (10, '')] if radix is none else [(radix, '(?:0[xX])?' if radix == 16 else '')]) -%}
        {%- set digits = kettle_regex_group('_text', "'" ~ start ~ '[-+]?' ~ prefix ~ '((?i:[' ~ '0123456789abcdefghijklmnopqrstuvwxyz'[:base] ~ "])+)'", 1) -%}
        {%- set test = 'true' if loop.last else kettle_regex_find('_text', "'" ~ start ~ '[-+]?' ~ prefix ~ ('[0-9]' if base == 8 else '') ~ "'") -%}
        {%- do cases.append('when ' ~ test ~ ' then ' ~ ('cast(' ~ digits ~ ' as double)' if base == 10 else kettle_js_digits(digits, base))) -%}
    {%- endfor -%}
    {%- set sign = 'case when ' ~ kettle_regex_find('_text', "'" ~ start ~ "-'") ~ ' then -1 else 1 end' -%}
    {{- kettle_let('_text', text, 'cast(' ~ sign ~ ' * case ' ~ cases | join(' ') ~ ' end as bigint)') -}}
{%- endmacro %}
