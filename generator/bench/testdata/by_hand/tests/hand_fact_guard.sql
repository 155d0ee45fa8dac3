select * from {{ target.schema }}_raw.shop_orders
where status is distinct from 'void' and coalesce(price * qty < 0, true)
