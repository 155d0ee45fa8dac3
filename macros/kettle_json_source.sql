{% macro kettle_json_source(text) -%}
    {%- set is_words = kettle_regex_find('_json', "'\\A(?:[A-Za-z<]|\\z)'") ~ " and _json <> 'null'" -%}
    {{- kettle_let('_json', kettle_json_trim('coalesce(' ~ text ~ ", '{}')"), 'case when ' ~ is_words ~ " then '\"\"' else _json end") -}}
{%- endmacro %}
