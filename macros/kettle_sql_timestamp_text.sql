{% macro kettle_sql_timestamp_text(value, digits=none) -%}
    {%- call(value) kettle_once(value) -%}
        {%- set fraction = "'.' || lpad(cast(" ~ kettle_date_part(value, 'microsecond') ~ " as varchar), 6, '0')" -%}
        (substr(cast(cast({{ value }} as timestamp(6)) as varchar), 1, 19)
        {%- if digits is none %} || rtrim({{ fraction }}, '0.'){% elif digits %} || substr({{ fraction }}, 1, {{ digits + 1 }}){% endif %})
    {%- endcall -%}
{%- endmacro %}
