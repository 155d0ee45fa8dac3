{% macro kettle_regex_groups(text, pattern, count) -%}
    {{- adapter.dispatch('kettle_regex_groups')(text, pattern, count) -}}
{%- endmacro %}

{% macro trino__kettle_regex_groups(text, pattern, count) -%}
    case when regexp_like({{ text }}, {{ kettle_quote(pattern) }}) then transform(sequence(1, {{ count }}), _group -> coalesce(regexp_extract({{ text }}, {{ kettle_quote(pattern) }}, _group), '')) end
{%- endmacro %}

{% macro duckdb__kettle_regex_groups(text, pattern, count) -%}
    {%- set names, groups = [], [] -%}
    {%- for group in range(1, count + 1) -%}
        {%- do names.append('g' ~ group) -%}
        {%- do groups.append('(_match).g' ~ group) -%}
    {%- endfor -%}
    {%- set extract = 'regexp_extract(' ~ text ~ ', ' ~ kettle_quote(pattern) ~ ', ' -%}
    case when regexp_matches({{ text }}, {{ kettle_quote(pattern) }})
        then {{ '[' ~ extract ~ '1)]' if count == 1 else kettle_let('_match', extract ~ names ~ ')', '[' ~ groups | join(', ') ~ ']') }} end
{%- endmacro %}

{% macro default__kettle_regex_groups(text, pattern, count) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
