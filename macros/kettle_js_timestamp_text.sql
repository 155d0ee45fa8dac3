{% macro kettle_js_timestamp_text(moment) -%}
    {{- kettle_let('_text', kettle_sql_timestamp_text(moment), "case when length(_text) = 19 then _text || '.0' else _text end") -}}
{%- endmacro %}
