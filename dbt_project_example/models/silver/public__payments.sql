select
    order_id,
    card_number
from {{ ref('raw_payments') }}
