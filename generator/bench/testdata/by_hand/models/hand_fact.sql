{{ config(materialized='table') }}

select
    orders.id,
    orders.customer_id,
    orders.ordered_at,
    orders.qty,
    orders.price,
    nullif(orders.status, '') as status,
    cast(orders.price * orders.qty as decimal(14, 2)) as amount,
    coalesce(customer.customer_tk, 0) as customer_tk
from {{ target.schema }}_raw.shop_orders as orders
left join {{ ref('gold__shop_dim_customer') }} as customer
    on customer.customer_id = orders.customer_id
    and customer.date_from <= orders.ordered_at
    and customer.date_to > orders.ordered_at
where orders.status is distinct from 'void'
