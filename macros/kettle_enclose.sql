{% macro kettle_enclose(text, enclosure, separator=none) -%}
    {%- set value = '(' ~ text ~ ')' -%}
    {%- set quote = '(' ~ enclosure ~ ')' -%}
    {%- set needed = value ~ " <> ''" if separator is none else 'strpos(' ~ value ~ ', ' ~ quote ~ ') + strpos(' ~ value ~ ', ' ~ separator ~ ') > 0' -%}
    (case when {{ needed }} then {{ quote }} || replace({{ value }}, {{ quote }}, {{ quote }} || {{ quote }}) || {{ quote }} else {{ value }} end)
{%- endmacro %}
