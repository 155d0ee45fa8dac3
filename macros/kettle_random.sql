{% macro kettle_random(kind='fraction') -%}
    {%- if kind == 'uuid' -%}
        cast(uuid() as varchar)
    {%- elif kind == 'word' -%}
        lower(to_base(cast(floor(random() * 2147483648) as bigint) * 4294967296 + cast(floor(random() * 4294967296) as bigint), 32))
    {%- else -%}
        random()
    {%- endif -%}
{%- endmacro %}
