{% macro kettle_trim(text, side='both') -%}
    {{- adapter.dispatch('kettle_trim')(text, side) -}}
{%- endmacro %}

{% macro trino__kettle_trim(text, side) -%}
    {#- Trino's own idea of white space is Java's. -#}
    {{ {'left': 'ltrim', 'right': 'rtrim', 'both': 'trim'}[side] }}({{ text }})
{%- endmacro %}

{% macro duckdb__kettle_trim(text, side) -%}
    {%- set space = '[\\t-\\r\\x1c-\\x20\\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200a}\\x{2028}\\x{2029}\\x{205f}\\x{3000}]+' -%}
    regexp_replace({{ text }}, '{{ {'left': '^' ~ space, 'right': space ~ '$', 'both': '^' ~ space ~ '|' ~ space ~ '$'}[side] }}', '', 'g')
{%- endmacro %}

{% macro default__kettle_trim(text, side) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
