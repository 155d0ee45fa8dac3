-- Hand-written on top of generated models: sales by the city in which the customer was at the time.
select
    coalesce(customers.city, 'unknown') as city,
    sum(orders.amount) as sales
from {{ ref('gold__fact_orders') }} as orders
inner join {{ ref('gold__dim_customer') }} as customers on customers.customer_tk = orders.customer_tk
group by 1
