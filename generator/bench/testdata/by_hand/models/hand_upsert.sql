{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}

select orders.id, orders.qty, nullif(orders.status, '') as status
from {{ target.schema }}_raw.shop_orders as orders
{% if is_incremental() %}
left join {{ this }} as stored on stored.id = orders.id
where stored.id is null
    or stored.qty is distinct from orders.qty
    or stored.status is distinct from nullif(orders.status, '')
{% endif %}
