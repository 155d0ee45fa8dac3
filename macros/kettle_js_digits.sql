{% macro kettle_js_digits(digits, radix) -%}
    {{- adapter.dispatch('kettle_js_digits')(digits, radix) -}}
{%- endmacro %}

{% macro trino__kettle_js_digits(digits, radix) -%}
    reduce(regexp_extract_all(lower({{ digits }}), '.'), 0e0, (_total, _digit) -> _total * {{ radix }} + strpos('123456789abcdefghijklmnopqrstuvwxyz', _digit), _total -> _total)
{%- endmacro %}

{% macro duckdb__kettle_js_digits(digits, radix) -%}
    list_reduce(list_prepend(0e0, list_transform(regexp_extract_all(lower({{ digits }}), '.'), lambda _digit: strpos('123456789abcdefghijklmnopqrstuvwxyz', _digit))), lambda _total, _next: _total * {{ radix }} + _next) + length({{ digits }}) * 0
{%- endmacro %}

{% macro default__kettle_js_digits(digits, radix) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
