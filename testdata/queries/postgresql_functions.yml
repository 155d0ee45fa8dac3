# Recorded from PostgreSQL 15, in the C collation and UTC.
dialect: postgresql
ddl: |
  create table rate (code varchar(3), since date, factor numeric(8,4), primary key (code, since));
  create table land (id integer primary key, name varchar(20), code varchar(3));
  create table bill (id integer primary key, land_id integer, billed date, amount numeric(8,2));
  create function rate_at(p_code varchar, p_day date) returns numeric language sql stable as $$
    select factor from rate where code = p_code and since <= $2 order by since desc $$;
  create function in_euros(p_land land.id%type, p_amount numeric, p_day date default date '2024-12-31') returns numeric as $$
  declare
    l record;
    result numeric(9,2);
  begin
    select * into l from land where id = p_land;
    if not found then
      return -1;
    elsif l.code = 'EUR' then
      result := p_amount;
    else
      result := p_amount * coalesce(rate_at(l.code, p_day), 1);
    end if;
    return result;
  end $$ language plpgsql;
  create function size_of(n numeric) returns text strict language plpgsql as $$
  declare
    word text := 'small';
  begin
    case when n > 100 then word := 'large'; when n > 10 then word := 'fair'; else null; end case;
    if n < 0 then word := word || ' refund'; end if;
    return word;
  end $$;
  create function size_of(t text) returns integer language sql as 'select length(t)';
  create function only_land(p_code text) returns text language plpgsql as $$
  declare
    v text;
  begin
    begin
      select name into strict v from land where code = p_code;
    exception
      when no_data_found then v := 'none';
      when too_many_rows then return 'several';
    end;
    return upper(v);
  end $$;
  create function bills_of(p_land integer) returns bigint language plpgsql as $$
  begin
    if exists (select 1 from land where id = p_land) then
      return (select count(*) from bill where land_id = p_land);
    end if;
    return null;
  end $$;
  create function checked(n numeric) returns numeric language plpgsql as $$
  begin
    if n < 0 then raise exception 'negative amount'; end if;
    return 100 / n;
  end $$;
  create function rates_of(p_code varchar) returns table (day date, rounded numeric) language sql as $$
    select since, round(factor, 1) from rate where code = p_code $$;
  create function large_bills(least_amount numeric) returns setof bill language plpgsql as $$
  begin
    return query select * from bill where amount >= least_amount;
  end $$;
  create function extremes(p_land integer, out low numeric, out high numeric) language sql as $$
    select min(amount), max(amount) from bill where land_id = p_land $$;
tables:
  rate:
    - [USD, 2024-01-01, 0.9]
    - [USD, 2024-06-01, 0.955]
    - [NOK, 2024-03-01, 0.085]
  land:
    - [1, France, EUR]
    - [2, Spain, EUR]
    - [3, Ecuador, USD]
    - [4, Norway, NOK]
    - [5, Nowhere, null]
  bill:
    - [1, 1, 2024-02-01, 10.00]
    - [2, 3, 2024-02-01, 200.55]
    - [3, 3, 2024-07-01, 20.10]
    - [4, 4, 2024-02-01, -5.00]
    - [5, 9, null, null]
    - [6, null, 2024-02-01, 1.00]
queries:
  lookups_within_lookups:
    sql: |-
      select id, in_euros(land_id, amount, billed) as then_worth, public.in_euros(land_id, amount) as now_worth from bill
    rows:
      - "1 | 10 | 10"
      - "2 | 180.5 | 191.53"
      - "3 | 19.2 | 19.2"
      - "4 | -5 | -0.43"
      - "5 | -1 | -1"
      - "6 | -1 | -1"
  branches_and_overloads:
    sql: |-
      select b.id, size_of(b.amount) as size, size_of(l.name) as letters from bill b left join land l on l.id = b.land_id
    rows:
      - "1 | 'small' | 6"
      - "2 | 'large' | 7"
      - "3 | 'fair' | 7"
      - "4 | 'small refund' | 6"
      - "5 | null | null"
      - "6 | 'small' | null"
  handlers:
    sql: |-
      select id, only_land(code) as name, bills_of(id) as bills from land
    rows:
      - "1 | 'several' | 1"
      - "2 | 'several' | 0"
      - "3 | 'ECUADOR' | 2"
      - "4 | 'NORWAY' | 1"
      - "5 | 'NONE' | 0"
  in_other_clauses:
    sql: |-
      select l.id, sum(in_euros(l.id, b.amount)) as total, bills_of(l.id) as bills
      from land l left join bill b on b.land_id = l.id and rate_at(l.code, date '2024-04-01') > 0.5
      where bills_of(l.id) > 0 group by l.id having only_land(max(l.code)) <> 'several'
    rows:
      - "4 | null | 1"
      - "3 | 210.73 | 2"
  constant_arguments:
    sql: |-
      select * from (values (rate_at('USD', date '2024-07-01'), rate_at('XXX', date '2024-07-01'))) v (found, missing)
    rows:
      - "0.955 | null"
  raises_nothing:
    sql: |-
      select id, round(checked(amount), 2) as share from bill where amount > 0
    rows:
      - "1 | 10"
      - "2 | 0.5"
      - "3 | 4.98"
      - "6 | 100"
  raises:
    sql: |-
      select id, checked(amount) as share from bill
    fails: true
  rows_of_a_function:
    sql: |-
      select b.id, r.day::text as day, r.rounded from large_bills(20) b, rates_of('USD') r where r.day <= b.billed
    rows:
      - "2 | '2024-01-01' | 0.9"
      - "3 | '2024-01-01' | 0.9"
      - "3 | '2024-06-01' | 1"
  rows_for_each_row:
    sql: |-
      select l.id, r.rounded, e.low, e.high from land l left join lateral rates_of(l.code) r on r.rounded > 0.5 cross join extremes(l.id) e
    rows:
      - "1 | null | 10 | 10"
      - "2 | null | null | null"
      - "3 | 0.9 | 20.1 | 200.55"
      - "3 | 1 | 20.1 | 200.55"
      - "4 | null | -5 | -5"
      - "5 | null | null | null"
