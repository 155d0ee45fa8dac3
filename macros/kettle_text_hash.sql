{% macro kettle_text_hash(text) -%}
    {#- A character beyond U+FFFF counts as its two surrogates. -#}
    {%- set high = '(55232 + ' ~ kettle_divide('code', '1024') ~ ')' -%}
    {%- set next = '(case when code < 65536 then hash * 31 + code else (hash * 31 + ' ~ high ~ ') * 31 + 56320 + code % 1024 end) % 4294967296' -%}
    coalesce({{ adapter.dispatch('kettle_text_hash')(text, next) }}, 0)
{%- endmacro %}

{% macro trino__kettle_text_hash(text, next) -%}
    reduce(transform(regexp_extract_all({{ text }}, '(?s).'), c -> codepoint(cast(c as varchar(1)))), cast(0 as bigint), (hash, code) -> {{ next }}, hash -> hash)
{%- endmacro %}

{% macro duckdb__kettle_text_hash(text, next) -%}
    list_reduce(list_transform(regexp_extract_all({{ text }}, '(?s).'), lambda c: cast(unicode(c) as bigint)), lambda hash, code: {{ next }}, cast(0 as bigint))
{%- endmacro %}

{% macro default__kettle_text_hash(text, next) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
