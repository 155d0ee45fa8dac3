{% macro kettle_format_number(value, type='decimal', places=0, min_places=none, min_digits=1, decimal='.', grouping='', group_size=3, prefix='', suffix='', negative_prefix=none, negative_suffix=none) -%}
    {%- set min_places = places if min_places is none else min_places -%}
    {%- if type == 'double' -%}
        {#- Where the next digit is a 5, the binary value decides. Splitting it in two keeps its product with the power of ten exact. -#}
        {%- set high = '(abs(_number) * 134217729e0 - (abs(_number) * 134217729e0 - abs(_number)))' -%}
        {%- set power = '1e' ~ places -%}
        {%- set excess = '(' ~ high ~ ' * ' ~ power ~ ' - (floor(abs(_number) * ' ~ power ~ ') + 0.5e0) + (abs(_number) - ' ~ high ~ ') * ' ~ power ~ ')' -%}
        {%- set shortest = 'cast(cast(abs(_number) as varchar) as decimal(38, 18))' -%}
        {%- set nudged = 'cast(sign' ~ excess ~ ' as integer) * 0.000000000000000001' -%}
        {%- if places >= 3 -%}
            {#- Java rounds the smallest half down, whatever its binary value. -#}
            {%- set nudged = 'case when abs(_number) = 5e-' ~ (places + 1) ~ ' then 0 else ' ~ nudged ~ ' end' -%}
        {%- endif -%}
        {%- set magnitude = shortest ~ '\n            + ' ~ nudged if places < 17 else shortest -%}
    {%- else -%}
        {%- set magnitude = 'abs(_number)' -%}
    {%- endif -%}
    {%- set rounded = 'cast(' ~ kettle_round(magnitude, places, 'half_even') ~ ' as varchar)' -%}
    {%- set shown = '' if places == 0 else '(?:\\.[0-9]*[1-9])?' if min_places == 0
        else '\\.[0-9]{' ~ min_places ~ '}' ~ ('(?:[0-9]*[1-9])?' if places > min_places else '') -%}
    {#- A decimal has 18 places. -#}
    {%- set padded = rounded ~ " || '" ~ '0' * (min_places - 18) ~ "'" if min_places > 18 else rounded -%}
    {%- if not grouping and min_digits <= 1 -%}
        {%- set unsigned = 'regexp_extract(' ~ padded ~ ", '[0-9]+" ~ shown ~ "')" -%}
        {%- set unsigned = 'ltrim(' ~ unsigned ~ ", '0')" if min_digits == 0 else unsigned -%}
        {%- set unsigned = 'replace(' ~ unsigned ~ ", '.', " ~ kettle_quote(decimal) ~ ')' if decimal != '.' else unsigned -%}
    {%- else -%}
        {%- set whole = "split_part(_digits, '.', 1)" -%}
        {%- set whole = 'ltrim(' ~ whole ~ ", '0')" if min_digits == 0 else whole if min_digits == 1
            else 'lpad(' ~ whole ~ ', cast(greatest(length(' ~ whole ~ '), ' ~ min_digits ~ ") as integer), '0')" -%}
        {%- set whole = adapter.dispatch('kettle_group_digits')(whole, kettle_quote(grouping), group_size) if grouping else whole -%}
        {%- set fraction = "regexp_extract(_digits, '[0-9]+(" ~ shown ~ ")', 1)" -%}
        {%- set fraction = 'replace(' ~ fraction ~ ", '.', " ~ kettle_quote(decimal) ~ ')' if decimal != '.' else fraction -%}
        {%- set unsigned = kettle_let('_digits', padded, whole ~ ('\n        || ' ~ fraction if places > 0 else '')) -%}
    {%- endif -%}
    {%- if type == 'double' -%}
        {%- set unsigned = "case when abs(_number) = cast('Infinity' as double) then '∞'\n        else " ~ unsigned ~ ' end' -%}
    {%- endif -%}
    {%- set negative = "cast(_number as varchar) like '-%'" -%}
    {%- set signed -%}
        {% if type == 'double' %}case when {{ kettle_is_nan('_number') }} then 'NaN'
        else {% endif -%}
        case when {{ negative }} then {{ kettle_quote('-' ~ prefix if negative_prefix is none else negative_prefix) }} else {{ kettle_quote(prefix) }} end
        || {{ unsigned }}
        {%- if suffix or negative_suffix %}
            || case when {{ negative }} then {{ kettle_quote(suffix if negative_suffix is none else negative_suffix) }} else {{ kettle_quote(suffix) }} end
        {%- endif %}
        {{- ' end' if type == 'double' else '' }}
    {%- endset -%}
    {{- kettle_let('_number', value, signed) -}}
{%- endmacro %}

{% macro trino__kettle_group_digits(digits, symbol, size) -%}
    reverse(array_join(regexp_extract_all(reverse({{ digits }}), '{{ ".{1," ~ size ~ "}" }}'), {{ symbol }}))
{%- endmacro %}

{% macro duckdb__kettle_group_digits(digits, symbol, size) -%}
    reverse(array_to_string(regexp_extract_all(reverse({{ digits }}), '{{ ".{1," ~ size ~ "}" }}'), {{ symbol }}))
{%- endmacro %}

{% macro default__kettle_group_digits(digits, symbol, size) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
