{% macro kettle_parse_number(text, type='double', decimal='.', grouping='', prefix='', suffix='', negative_prefix=none, negative_suffix=none, lenient=false, or_null=false) -%}
    {%- set whole = '[0-9' ~ kettle_regex_quote(grouping) ~ ']*' -%}
    {%- set point = kettle_regex_quote(decimal) -%}
    {%- set digits = '((?:' ~ whole ~ point ~ '[0-9]+|' ~ whole ~ '[0-9]' ~ point ~ '?)(?:E-?[0-9]+)?)' -%}
    {%- set negative = kettle_regex_quote('-' ~ prefix if negative_prefix is none else negative_prefix)
        ~ digits ~ kettle_regex_quote(suffix if negative_suffix is none else negative_suffix) -%}
    {%- set positive = kettle_regex_quote(prefix) ~ digits ~ kettle_regex_quote(suffix) -%}
    {%- set pattern = '\\A(?:' ~ negative ~ '|' ~ positive ~ ')' ~ ('' if lenient else '\\z') -%}

    {%- set plain = "case when _groups[1] <> '' then '-' || _groups[1] else _groups[2] end" -%}
    {%- set plain = 'replace(' ~ plain ~ ', ' ~ kettle_quote(grouping) ~ ", '')" if grouping else plain -%}
    {%- set plain = 'replace(' ~ plain ~ ', ' ~ kettle_quote(decimal) ~ ", '.')" if decimal != '.' else plain -%}
    {%- set plain = kettle_let('_groups', kettle_regex_groups('_text', pattern, 2), plain) -%}

    {%- set sql_type = 'decimal(38, 18)' if type == 'decimal' else type -%}
    {%- set number -%}
        case when _text <> '' then coalesce(
        {%- if type == 'double' -%}
            cast({{ plain }} as double), case when _text = 'NaN' then cast('NaN' as double) end
        {%- elif type == 'decimal' -%}
            {#- Kettle falls back on Java's own spelling of a BigDecimal. -#}
            {%- set java = kettle_regex_groups('_text', '\\A([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)\\z', 1) -%}
            try_cast(coalesce({{ plain }}, ({{ java }})[1]) as {{ sql_type }})
        {%- else -%}
            {%- set cut -%}
                {#- The first arm is for speed: DuckDB reads a wide decimal a hundred times slower. -#}
                case when {{ kettle_regex_find('_plain', "'\\A-?[0-9]{1,18}\\z'") }} then cast(_plain as bigint)
                when try_cast(_plain as decimal(38, 18)) between -9223372036854775807 and 9223372036854775807
                then {{ kettle_cut_to_integer('cast(_plain as decimal(38, 18))') }}
                when _plain like '-%' then -9223372036854775807 - 1 when _plain is not null then 9223372036854775807 end
            {%- endset -%}
            {{ kettle_let('_plain', plain, cut) }}, case when _text = 'NaN' then 0 end
        {%- endif -%}
        , {{ 'null' if or_null else kettle_fail("'Kettle cannot read [' || _text || '] as a number'", sql_type) }}) end
    {%- endset -%}
    {{- kettle_let('_text', text, number) -}}
{%- endmacro %}
