CREATE TABLE public.customers (
    customer_id bigint PRIMARY KEY,
    name varchar(40) NOT NULL,
    city varchar(40)
);

CREATE TABLE public.orders (
    id bigint PRIMARY KEY,
    customer_id bigint NOT NULL,
    ordered_at timestamp NOT NULL,
    quantity integer NOT NULL,
    unit_price numeric(10, 2) NOT NULL,
    status varchar(10)
);

CREATE TABLE public.payments (
    order_id bigint PRIMARY KEY,
    card_number varchar(30)
);
