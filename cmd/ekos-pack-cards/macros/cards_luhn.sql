{% macro cards_luhn(digits) -%}
    {#- From the right, each second digit is doubled, and the digits of that are added up. -#}
    {%- set pairs = "regexp_extract_all(reverse(nullif(" ~ digits ~ ", '')), '..?')" -%}
    {%- set worth = "cast(substr(_pair, 1, 1) as integer) + cast('0' || translate(substr(_pair, 2), '123456789', '246813579') as integer)" -%}
    ({{ adapter.dispatch('cards_luhn')(pairs, worth) }} % 10 = 0)
{%- endmacro %}

{% macro trino__cards_luhn(pairs, worth) -%}
    reduce({{ pairs }}, 0, (_sum, _pair) -> _sum + {{ worth }}, _sum -> _sum)
{%- endmacro %}

{% macro duckdb__cards_luhn(pairs, worth) -%}
    list_sum(list_transform({{ pairs }}, lambda _pair: {{ worth }}))
{%- endmacro %}

{% macro default__cards_luhn(pairs, worth) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
