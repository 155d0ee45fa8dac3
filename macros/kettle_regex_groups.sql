{% macro kettle_regex_groups(text, pattern, count) -%}
    {{- adapter.dispatch('kettle_regex_groups')(text, pattern, count) -}}
{%- endmacro %}

{% macro trino__kettle_regex_groups(text, pattern, count) -%}
    case when regexp_like({{ text }}, {{ kettle_quote(pattern) }}) then transform(sequence(1, {{ count }}), _group -> coalesce(regexp_extract({{ text }}, {{ kettle_quote(pattern) }}, _group), '')) end
{%- endmacro %}

{% macro duckdb__kettle_regex_groups(text, pattern, count) -%}
    case when regexp_matches({{ text }}, {{ kettle_quote(pattern) }}) then [
    {%- for group in range(1, count + 1) -%}
        {{ '' if loop.first else ', ' }}regexp_extract({{ text }}, {{ kettle_quote(pattern) }}, {{ group }})
    {%- endfor -%}
    ] end
{%- endmacro %}

{% macro default__kettle_regex_groups(text, pattern, count) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
