{% macro kettle_in_list(text, list) -%}
    {%- set items = "replace(replace(replace(" ~ list ~ ", '\\;', chr(1)), '\\', '') || case when " ~ list ~ " like '%;' and substr(" ~ list ~ ", -2) <> '\\;' then '' else ';' end, ';', chr(2))" -%}
    ({{ list }} <> '' and strpos(chr(2) || replace({{ items }}, chr(1), ';'), chr(2) || {{ text }} || chr(2)) > 0)
{%- endmacro %}
