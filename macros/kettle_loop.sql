{% macro kettle_loop(turns) -%}
    {%- set names, types = kwargs['names'], kwargs['types'] -%}
    {%- set fields = [] -%}
    {%- for name in names -%}
        {%- do fields.append(name ~ ' ' ~ types[loop.index0]) -%}
    {%- endfor -%}
    {%- set type = 'row(' ~ fields | join(', ') ~ ')' -%}
    {%- set first, next = 'cast(row(' ~ varargs[::2] | join(', ') ~ ') as ' ~ type ~ ')', 'cast(row(' ~ varargs[1::2] | join(', ') ~ ') as ' ~ type ~ ')' -%}
    ({{ kettle_iterate('_loop' ~ kwargs.get('depth', 0), first, turns, next) }}).{{ names[0] }}
{%- endmacro %}
