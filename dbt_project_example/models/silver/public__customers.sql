select
    cast(customer_id as bigint) as customer_id,
    name,
    city
from {{ ref('raw_customers') }}
