{% macro kettle_format_number(value, type='decimal', places=0, min_places=none, min_digits=1, decimal='.', grouping='', group_size=3, prefix='', suffix='', negative_prefix=none, negative_suffix=none) -%}
    {%- set min_places = places if min_places is none else min_places -%}
    {%- set whole = "ltrim(split_part(_digits, '.', 1), '0')" -%}
    {%- set whole = 'lpad(' ~ whole ~ ', cast(greatest(length(' ~ whole ~ '), ' ~ min_digits ~ ") as integer), '0')" -%}
    {%- set fraction = "rtrim(split_part(_digits, '.', 2), '0')" -%}
    {%- set digits -%}
        {{ adapter.dispatch('kettle_group_digits')(whole, kettle_quote(grouping), group_size) if grouping else whole }}
        {%- if places > 0 %}
            || case when length({{ fraction }}) > {{ min_places }} then {{ kettle_quote(decimal) }} || {{ fraction }}
            else {{ kettle_quote(decimal) ~ ' || rpad(' ~ fraction ~ ', ' ~ min_places ~ ", '0')" if min_places > 0 else "''" }} end
        {%- endif %}
    {%- endset -%}
    {%- if type == 'double' -%}
        {#- Where the next digit is a 5, the binary value decides. Splitting it in two keeps its product with the power of ten exact. -#}
        {%- set high = '(abs(_number) * 134217729e0 - (abs(_number) * 134217729e0 - abs(_number)))' -%}
        {%- set power = '1e' ~ places -%}
        {%- set excess = '(' ~ high ~ ' * ' ~ power ~ ' - (floor(abs(_number) * ' ~ power ~ ') + 0.5e0) + (abs(_number) - ' ~ high ~ ') * ' ~ power ~ ')' -%}
        {%- set shortest = 'cast(cast(abs(_number) as varchar) as decimal(38, 18))' -%}
        {%- set nudged = 'case when ' ~ excess ~ ' > 0 then 0.000000000000000001 when ' ~ excess ~ ' < 0 then -0.000000000000000001 else 0 end' -%}
        {%- if places >= 3 -%}
            {#- Java rounds the smallest half down, whatever its binary value. -#}
            {%- set nudged = 'case when abs(_number) = 5e-' ~ (places + 1) ~ ' then 0 else ' ~ nudged ~ ' end' -%}
        {%- endif -%}
        {%- set magnitude = shortest ~ ' + ' ~ nudged if places < 17 else shortest -%}
        {%- set unsigned -%}
            case when cast(_number as varchar) in ('Infinity', '-Infinity', 'inf', '-inf') then '∞'
            else {{ kettle_let('_digits', 'cast(' ~ kettle_round(magnitude, places, 'half_even') ~ ' as varchar)', digits) }} end
        {%- endset -%}
    {%- else -%}
        {%- set unsigned = kettle_let('_digits', 'cast(' ~ kettle_round('abs(_number)', places, 'half_even') ~ ' as varchar)', digits) -%}
    {%- endif -%}
    {%- set negative = "cast(_number as varchar) like '-%'" -%}
    {%- set signed -%}
        {% if type == 'double' %}case when lower(cast(_number as varchar)) in ('nan', '-nan') then 'NaN' else {% endif -%}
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
