{% macro kettle_give_receipt(due, receipts) -%}
    {%- if execute and load_relation(receipts) -%}
        insert into {{ receipts }} (batch, target, committed_at)
        select batch, target, '{{ modules.datetime.datetime.now(modules.pytz.utc).strftime('%Y-%m-%dT%H:%M:%SZ') }}' from {{ due }}
    {%- else -%}
        select {{ kettle_fail("'the receipts are gone: run ekos-gen intake first'") }} from {{ due }}
    {%- endif -%}
{%- endmacro %}
