select
    cast(id as bigint) as id,
    cast(customer_id as bigint) as customer_id,
    ordered_at,
    quantity,
    unit_price,
    status
from {{ ref('raw_orders') }}
