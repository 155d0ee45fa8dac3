{#- All fields are spelled first. Then those that are zero go, and one that follows a negative one gets its plus. -#}
{% macro kettle_sql_interval_text(months, days, microseconds) -%}
    {%- set size = 'abs(_span[3])' -%}
    {%- set fields = [kettle_divide('_span[1]', 12), '_span[1] % 12', '_span[2]', "case when _span[3] < 0 then '-' else '' end",
        kettle_divide(size, 3600000000), kettle_divide(size, 60000000) ~ ' % 60', kettle_divide(size, 1000000) ~ ' % 60', size ~ ' % 1000000'] -%}
    {%- set engine = adapter.dispatch('kettle_sql_interval_text')() -%}
    {%- set text = namespace(sql=engine.spell ~ "(' %d years %d mons %d days %s%02d:%02d:%02d.%06d', " ~ fields | join(', ') ~ ')') -%}
    {%- for pattern, replacement in [(' 0 [a-z]+', ''), ('( 1 [a-z]+)s', '@1'), ('[.]?0*$', ''), ('([a-z]) 00:00:00$', '@1'), ('(-[0-9]+ [a-z]+) ([0-9])', '@1 +@2')] -%}
        {%- set text.sql = 'regexp_replace(' ~ text.sql ~ ", '" ~ pattern ~ "', '" ~ replacement | replace('@', engine.group) ~ "'" ~ engine.everywhere ~ ')' -%}
    {%- endfor -%}
    {%- set given = 'array[cast(' ~ months ~ ' as bigint), cast(' ~ days ~ ' as bigint), cast(' ~ microseconds ~ ' as bigint)]' -%}
    {{- kettle_let('_span', given, 'case when _span[1] + _span[2] + _span[3] is not null then ltrim(' ~ text.sql ~ ') end') -}}
{%- endmacro %}

{% macro trino__kettle_sql_interval_text() -%}
    {{- return({'spell': 'format', 'group': '$', 'everywhere': ''}) -}}
{%- endmacro %}

{% macro duckdb__kettle_sql_interval_text() -%}
    {{- return({'spell': 'printf', 'group': '\\', 'everywhere': ", 'g'"}) -}}
{%- endmacro %}

{% macro default__kettle_sql_interval_text() -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
