{% macro kettle_adler32(text) -%}
    {{- adapter.dispatch('kettle_adler32')(text) -}}
{%- endmacro %}

{% macro trino__kettle_adler32(text) -%}
    reduce(transform(regexp_extract_all(to_hex(to_utf8({{ text }})), '..'), _pair -> from_base(_pair, 16)), bigint '1', {# -#}
    (_sums, _byte) -> (_sums / 65536 + _sums % 65536 + _byte) % 65521 * 65536 + (_sums % 65536 + _byte) % 65521, _sums -> _sums)
{%- endmacro %}

{% macro duckdb__kettle_adler32(text) -%}
    list_reduce(list_transform(regexp_extract_all(hex(encode({{ text }})), '..'), lambda _pair: cast('0x' || _pair as bigint)), {# -#}
    lambda _sums, _byte: (_sums // 65536 + _sums % 65536 + _byte) % 65521 * 65536 + (_sums % 65536 + _byte) % 65521, cast(1 as bigint))
{%- endmacro %}

{% macro default__kettle_adler32(text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
