{% macro kettle_parse_number(text, type='double', decimal='.', grouping='', prefix='', suffix='', negative_prefix=none, negative_suffix=none, lenient=false, or_null=false) -%}
    {%- set whole = '[0-9' ~ kettle_regex_quote(grouping) ~ ']*' -%}
    {%- set point = kettle_regex_quote(decimal) -%}
    {%- set digits = '(?:' ~ whole ~ point ~ '[0-9]+|' ~ whole ~ '[0-9]' ~ point ~ '?)(?:E-?[0-9]+)?' -%}
    {%- set end = '' if lenient else '\\z' -%}
    {%- set is_bare = not prefix and not suffix and negative_prefix is none and negative_suffix is none -%}
    {%- if is_bare -%}
        {%- set pattern = '\\A-?' ~ digits ~ end -%}
        {%- set plain = 'regexp_extract(_text, ' ~ kettle_quote(pattern) ~ ')' if lenient else '_text' -%}
    {%- else -%}
        {%- set negative = kettle_regex_quote('-' ~ prefix if negative_prefix is none else negative_prefix)
            ~ '(' ~ digits ~ ')' ~ kettle_regex_quote(suffix if negative_suffix is none else negative_suffix) -%}
        {%- set positive = kettle_regex_quote(prefix) ~ '(' ~ digits ~ ')' ~ kettle_regex_quote(suffix) -%}
        {%- set pattern = '\\A(?:' ~ negative ~ '|' ~ positive ~ ')' ~ end -%}
        {%- set sign = 'case when ' ~ kettle_regex_find('_text', kettle_quote('\\A' ~ negative ~ end)) ~ " then '-' else '' end" -%}
        {%- set plain = sign ~ ' || ' ~ kettle_regex_replace('_text', kettle_quote('(?s)' ~ pattern ~ '.*'), "'$1$2'") -%}
    {%- endif -%}
    {%- set plain = 'replace(' ~ plain ~ ', ' ~ kettle_quote(grouping) ~ ", '')" if grouping else plain -%}
    {%- set plain = 'replace(' ~ plain ~ ', ' ~ kettle_quote(decimal) ~ ", '.')" if decimal != '.' else plain -%}
    {%- set fits = kettle_regex_find('_text', kettle_quote(pattern)) -%}
    {%- set failure = kettle_fail("'Kettle cannot read [' || _text || '] as a number'", 'decimal(38, 18)' if type == 'decimal' else type) -%}

    {%- if type == 'double' -%}
        {%- set branches = ['when ' ~ fits ~ ' then cast(' ~ plain ~ ' as double)', "when _text = 'NaN' then cast('NaN' as double)"] -%}
    {%- elif type == 'decimal' -%}
        {#- Kettle falls back on Java's own spelling of a BigDecimal. -#}
        {%- set java = kettle_regex_find('_text', "'\\A[-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?\\z'") -%}
        {%- set read = 'try_cast(case when ' ~ fits ~ ' then ' ~ plain ~ '\n        when ' ~ java ~ ' then _text end as decimal(38, 18))' -%}
    {%- else -%}
        {#- The first branch is for speed: DuckDB reads a wide decimal a hundred times slower. -#}
        {%- set cut -%}
            case when {{ kettle_regex_find('_plain', "'\\A-?[0-9]{1,18}\\z'") }} then cast(_plain as bigint)
            when try_cast(_plain as decimal(38, 18)) between -9223372036854775807 and 9223372036854775807
            then {{ kettle_cut_to_integer('cast(_plain as decimal(38, 18))') }}
            when _plain like '-%' then -9223372036854775807 - 1 else 9223372036854775807 end
        {%- endset -%}
        {%- set cut = cut.replace('_plain', plain) if plain == '_text' else kettle_let('_plain', plain, cut) -%}
        {%- set branches = ['when ' ~ fits ~ ' then ' ~ cut, "when _text = 'NaN' then 0"] -%}
    {%- endif -%}
    {%- if type == 'decimal' -%}
        {%- set number = read if or_null else "case when _text <> '' then coalesce(" ~ read ~ ',\n        ' ~ failure ~ ') end' -%}
    {%- else -%}
        {%- set number = 'case ' ~ (branches + ([] if or_null else ["when _text <> '' then " ~ failure])) | join('\n        ') ~ ' end' -%}
    {%- endif -%}
    {{- kettle_let('_text', text, number) -}}
{%- endmacro %}
