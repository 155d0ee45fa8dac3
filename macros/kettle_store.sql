{% macro kettle_store(value, column, max_length=none, blanks=none, at_least=none, at_most=none, not_null=false) -%}
    {%- set subject = "'column " ~ column | replace("'", "''") -%}
    {%- set stored = '(' ~ value ~ ')' -%}
    {%- if max_length is not none -%}
        {%- set unpadded = 'rtrim(' ~ value ~ ", ' ')" -%}
        {%- set fitted = {
            'pad': 'rpad(' ~ value ~ ', ' ~ max_length ~ ", ' ')",
            'strip': unpadded
        }.get(blanks, 'substr(' ~ value ~ ', 1, ' ~ max_length ~ ')') -%}
        {%- set refusal = kettle_fail(subject ~ ' holds at most ' ~ max_length ~ " characters'") -%}
        {#- Trimming and cutting every text would take longer than the rest of a load. -#}
        {%- set short = '' if blanks else 'when length(' ~ value ~ ') <= ' ~ max_length ~ ' then ' ~ value ~ ' ' -%}
        {%- set stored = '(case ' ~ short ~ 'when length(' ~ unpadded ~ ') > ' ~ max_length ~ ' then ' ~ refusal ~ ' else ' ~ fitted ~ ' end)' -%}
    {%- elif at_most is not none -%}
        {%- set bounds = at_least ~ ' and ' ~ at_most -%}
        {%- set refusal = kettle_fail(subject ~ ' holds numbers between ' ~ bounds ~ "'", 'integer') -%}
        {%- set stored = '(case when ' ~ stored ~ ' not between ' ~ bounds ~ ' then ' ~ refusal ~ ' else ' ~ stored ~ ' end)' -%}
    {%- endif -%}
    {%- if not_null -%}
        coalesce({{ stored }}, {{ kettle_fail(subject ~ " does not take a null'", none) }})
    {%- else -%}
        {{ stored }}
    {%- endif -%}
{%- endmacro %}
