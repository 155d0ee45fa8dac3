{{ config(materialized='table') }}

select customer_id, nullif(status, '') as status, cast(sum(qty) as bigint) as qty
from {{ target.schema }}_raw.shop_orders
group by 1, 2
