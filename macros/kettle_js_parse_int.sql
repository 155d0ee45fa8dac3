{% macro kettle_js_parse_int(text, radix=none) -%}
    {%- set start = '\\A' ~ kettle_js_blank() ~ '*' -%}
    {%- set cases = [] -%}
    {%- for base, prefix in ([(16, '0[xX]'), (8, '0'), (10, '')] if radix is none else [(radix, '(?:0[xX])?' if radix == 16 else '')]) -%}
        {%- set digits = kettle_regex_group('_text', "'" ~ start ~ '[-+]?' ~ prefix ~ '((?i:[' ~ '0123456789abcdefghijklmnopqrstuvwxyz'[:base] ~ "])+)'", 1) -%}
        {%- set test = 'true' if loop.last else kettle_regex_find('_text', "'" ~ start ~ '[-+]?' ~ prefix ~ ('[0-9]' if base == 8 else '') ~ "'") -%}
        {%- do cases.append('when ' ~ test ~ ' then ' ~ ('cast(' ~ digits ~ ' as double)' if base == 10 else kettle_js_digits(digits, base))) -%}
    {%- endfor -%}
    {%- set sign = 'case when ' ~ kettle_regex_find('_text', "'" ~ start ~ "-'") ~ ' then -1 else 1 end' -%}
    {{- kettle_let('_text', text, 'cast(' ~ sign ~ ' * case ' ~ cases | join(' ') ~ ' end as bigint)') -}}
{%- endmacro %}
