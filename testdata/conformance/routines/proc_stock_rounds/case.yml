about: A function that SELECT calls walks the deliveries, skips some, looks up a price, updates or inserts each article, and logs its totals through another.
entry: main.kjb
definitions:
- |-
  CREATE FUNCTION proc_stock_rounds_note(p_what text, p_amount numeric DEFAULT NULL) RETURNS void LANGUAGE sql AS $$
    INSERT INTO proc_stock_rounds_log (what, amount) VALUES (p_what, p_amount)
  $$
- |-
  CREATE FUNCTION proc_stock_rounds_book(p_least integer, OUT booked integer) LANGUAGE plpgsql AS $$
  DECLARE
    r record;
    v_price proc_stock_rounds_prices.price%TYPE;
    v_worth numeric(9,2) := 0;
    v_gone integer;
  BEGIN
    booked := 0;
    FOR r IN SELECT sku, sum(qty) AS qty FROM proc_stock_rounds_deliveries GROUP BY sku ORDER BY sku LOOP
      CONTINUE WHEN r.qty < p_least;
      booked := booked + 1;
      SELECT price INTO v_price FROM proc_stock_rounds_prices WHERE sku = r.sku ORDER BY since DESC;
      IF NOT FOUND THEN
        INSERT INTO proc_stock_rounds_unpriced VALUES (r.sku);
        v_price := 1;
      END IF;
      UPDATE proc_stock_rounds_stock SET qty = qty + r.qty, price = v_price WHERE sku = r.sku;
      IF NOT FOUND THEN
        INSERT INTO proc_stock_rounds_stock VALUES (r.sku, r.qty, v_price, booked);
      END IF;
      v_worth := v_worth + coalesce(r.qty * v_price, 0);
    END LOOP;
    DELETE FROM proc_stock_rounds_stock WHERE qty > 100;
    GET DIAGNOSTICS v_gone = ROW_COUNT;
    PERFORM proc_stock_rounds_note('worth', v_worth);
    IF v_gone = 0 THEN
      RETURN;
    END IF;
    PERFORM proc_stock_rounds_note('share', 100 / v_gone);
    PERFORM proc_stock_rounds_note('last ' || r.sku);
  END $$
sources:
  proc_stock_rounds_deliveries: {sku: varchar(6), qty: integer}
  proc_stock_rounds_prices: {sku: varchar(6), since: date, price: 'numeric(6,2)'}
targets:
  proc_stock_rounds_stock: {sku: varchar(6) primary key, qty: integer, price: 'numeric(6,2)', first_round: integer}
  proc_stock_rounds_unpriced: {sku: varchar(6)}
  proc_stock_rounds_log: {id: serial, what: varchar(12), amount: 'numeric(9,2)'}
runs:
- rows:
    proc_stock_rounds_deliveries: [[a, 3], [a, 4], [b, 1], [c, 60], [d, null], [e, 5]]
    proc_stock_rounds_prices: [[a, '2024-01-01', '2.00'], [a, '2024-02-01', '2.50'], [d, '2024-01-01', '9.00'], [e, '2024-01-01', null]]
- rows:
    proc_stock_rounds_deliveries: [[a, 2], [c, 60], [f, 7]]
- rows:
    proc_stock_rounds_deliveries: []
