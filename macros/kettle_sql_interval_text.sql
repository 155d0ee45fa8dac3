{#- A field that follows a negative one shows its plus. -#}
{% macro kettle_sql_interval_text(months, days, microseconds) -%}
    {%- set years = kettle_divide('_span[1]', '12') -%}
    {%- set seconds = kettle_divide('abs(_span[3])', '1000000') -%}
    {%- set body -%}
        case when _span[1] + _span[2] + _span[3] is not null then concat_ws(' ',
        {%- for amount, unit in [(years, 'year'), ('(_span[1] % 12)', 'mon'), ('_span[2]', 'day')] %}
            case when {{ amount }} <> 0 then
            {%- if unit == 'day' %} case when _span[1] < 0 and _span[2] > 0 then '+' else '' end || {% endif %}
            cast({{ amount }} as varchar) || case when {{ amount }} = 1 then ' {{ unit }}' else ' {{ unit }}s' end end,
        {%- endfor %}
            case when _span[3] <> 0 or _span[1] = 0 and _span[2] = 0 then
            case when _span[3] < 0 then '-' when _span[2] < 0 or _span[2] = 0 and _span[1] < 0 then '+' else '' end
            || case when {{ seconds }} < 36000 then '0' else '' end || cast({{ kettle_divide(seconds, '3600') }} as varchar)
            || ':' || lpad(cast({{ kettle_divide(seconds, '60') }} % 60 as varchar), 2, '0')
            || ':' || lpad(cast({{ seconds }} % 60 as varchar), 2, '0')
            || rtrim(rtrim('.' || lpad(cast(abs(_span[3]) % 1000000 as varchar), 6, '0'), '0'), '.') end) end
    {%- endset -%}
    {%- set fields = 'array[cast(' ~ months ~ ' as bigint), cast(' ~ days ~ ' as bigint), cast(' ~ microseconds ~ ' as bigint)]' -%}
    {{- kettle_let('_span', fields, body) -}}
{%- endmacro %}
