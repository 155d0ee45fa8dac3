CREATE TABLE dim_customer (
    customer_tk bigint PRIMARY KEY,
    version integer,
    date_from timestamp,
    date_to timestamp,
    customer_id bigint,
    name varchar(40),
    city varchar(40)
);

CREATE TABLE fact_orders (
    id bigint,
    customer_tk bigint,
    ordered_at timestamp,
    quantity integer,
    status varchar(10),
    amount numeric(14, 2)
);

CREATE TABLE leads (
    lead_id integer,
    company varchar(80),
    created_at timestamp
);

CREATE TABLE card_checks (
    order_id bigint,
    is_valid boolean
);

CREATE TABLE invoice_lines (
    invoice_id varchar(20),
    line_no integer,
    description varchar(60),
    currency varchar(3),
    amount_minor bigint,
    source_file varchar(40)
);

CREATE TABLE invoice_rejects (
    source_file varchar(40),
    row_ordinal integer,
    invoice_id varchar(20),
    line_no integer,
    amount_text varchar(20),
    reason varchar(30)
);
