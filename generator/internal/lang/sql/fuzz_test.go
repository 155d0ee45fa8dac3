package sql_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var dialects = []ir.Dialect{ir.PostgreSQL, ir.MySQL, ir.SQLServer, ir.Oracle, ir.SQLite, ir.H2, ir.Generic}

var seeds = []string{
	"with a (n) as (select id from orders where total > ?) select * from a, lateral (select max(line) from log where line > n) b",
	"select distinct on (city) c.*, sum(total) over (partition by city order by placed rows 2 preceding) from customers c full join orders using (id)",
	"select city, count(distinct name), avg(id) / 3, string_agg(name, ',' order by id) from customers group by 1 having max(id) > ? order by 2 limit 3",
	"select id from orders union select null except (select line from log where line in (select id from t) order by 1 limit 1) order by 1",
	"select case when vip then born + interval '1 day' else '2024-01-01' end, to_char(born, 'FMDay YYYY'), name ~ '[[:alpha:]]\\y' from customers",
	"select date_format(placed, '%x %D'), round(total / id, 1), substr(id, -1, 2), str_to_date(id, '%Y%m%d'), group_concat(id) from orders # x",
	"select top 1 convert(varchar(8), placed, 112), datediff(d, 0, placed), isnull(total, 0) from [orders] with (nolock) where 'a' like '[a-c]%'",
	"select decode(c.id, 1, 'a'), trunc(placed) - 1.5, instr(name, 'a', 2, 2) from customers c, orders o where o.id(+) = c.id and rownum < 3",
	"select printf('%s', note), date(note, '+1 month'), (line, 1) in ((1, 2)) from log, (values (1), (2)) v where exists (select 1)",
	"declare @n int = 2 select top 1 with ties city, grouping(city) from customers where id > all (select @n) group by rollup (city) order by 1",
	"select g, (g, 1) in (select id, line from log, orders), percentile_cont(0.5) within group (order by g) from generate_series(1, 3) g group by g",
	"update orders o set total = total + ?, (weight, placed) = (1, now()) from customers c where c.id = o.customer_id; delete from log where line = ?",
	"update orders o join log on line = id set o.total = default; delete l from log l left join orders on id = line; replace into orders (id) values (1), (2)",
	"insert into customers as c (id, name) values (?, 'x') on conflict (id) do update set name = excluded.name where c.vip; truncate log",
	"merge into orders o using log on id = line when matched and total > 1 then delete when not matched then insert (id) values (line);",
	"drop table if exists t; create table t (n serial, m int default 1); insert into t (m) select line from log; create view v as select * from t",
	"do $$ declare r record; n int := 0; begin for r in select id from orders loop n := n + 1; continue when r.id > 3; " +
		"insert into log (line) values (n); end loop; if not found then delete from log; end if; end $$",
	"declare @n int select @n = count(*) from orders while @n < 3 begin insert log (line) values (@n) set @n += 1 end if @n > 4 throw 1, 'x', 1",
	"create procedure p(out n int) l: begin declare c cursor for select id from orders; declare exit handler for not found set n = 0; " +
		"open c; loop fetch c into n; update log set line = n where line = n; end loop; end; call p(@n)",
	shopDDL + "alter table log add constraint k primary key (line), alter column note set default 'x'::text;",
}

// FuzzSQL holds that no text crashes the front end, and that what it accepts reads only columns that are there.
func FuzzSQL(f *testing.F) {
	for _, seed := range seeds {
		for dialect := range dialects {
			f.Add(seed, uint8(dialect))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		s := newShop(dialects[int(choice)%len(dialects)])
		_, _ = sql.ParseDDL("fuzz.sql", text, s.Connection.Dialect)
		fuzzScript(t, s, text)
		query, err := sql.ParseQuery(ir.PlainText(text), s.Connection.Dialect)
		if err != nil {
			return
		}
		rows := newShop(ir.PostgreSQL).mustLower(t, "select line from log")
		run := sql.Run{Parameters: slices.Repeat([]ir.Value{rows.Fields[0].Value()}, query.Parameters())}
		if stream, err := query.LowerEach(s.Database, rows, run, choice > 127); err == nil {
			requireBound(t, stream.Rows, nil, ir.AsExprs(stream.Columns()))
		}
		run.Parameters = slices.Repeat([]ir.Value{{Expr: ir.Whole(1), Kind: ir.KindInteger}}, query.Parameters())
		if stream, err := query.Lower(s.Database, run); err == nil {
			requireBound(t, stream.Rows, nil, ir.AsExprs(stream.Columns()))
		}
	})
}

func fuzzScript(t *testing.T, s *shop, text string) {
	script := sql.ParseScript(ir.PlainText(text), s.Connection.Dialect)
	rows := newShop(ir.PostgreSQL).mustLower(t, "select line from log")
	var writes []*ir.Write
	var err error
	switch store := s.store(&writes); {
	case script.RequireParameters(0) == nil:
		err = script.Run(store)
	case script.RequireParameters(1) == nil:
		err = script.RunEach(store, rows, ir.AsExprs(rows.Columns()))
	}
	if err != nil {
		return
	}
	for _, write := range writes {
		requireBound(t, write.Rows, nil, writtenValues(write))
	}
}

func writtenValues(write *ir.Write) (values []ir.Expr) {
	for _, column := range write.Columns {
		values = append(values, column.Value)
	}
	return values
}

// requireBound checks expressions over the output of a relation, and then the relation.
func requireBound(t *testing.T, rows ir.Relation, outer []*ir.Column, exprs []ir.Expr) {
	requireAmong(t, slices.Concat(outer, ir.Available(rows)), exprs)
	visible := outer
	for _, input := range ir.Inputs(rows) {
		requireBound(t, input, visible, nil)
		visible = slices.Concat(visible, ir.Available(input))
	}
	if _, extends := rows.(*ir.Extend); extends {
		visible = slices.Concat(outer, ir.Available(rows))
	}
	requireAmong(t, visible, ir.Exprs(rows))
}

func requireAmong(t *testing.T, visible []*ir.Column, exprs []ir.Expr) {
	for _, e := range exprs {
		ir.Walk(e, func(e ir.Expr) {
			switch e := e.(type) {
			case *ir.Column:
				if !slices.Contains(visible, e) {
					t.Fatalf("the column %s is not available", e.Name)
				}
			case *ir.Subquery:
				requireBound(t, e.Rows, visible, nil)
			case *ir.Unavailable:
				// A default that is not understood, or a variable that a loop carries, is a gap only for the tables that it reaches.
				if e.Gap == nil || !strings.Contains(e.Gap.Reason, "left to the database") && !strings.HasPrefix(e.Gap.Reason, "reading ") {
					t.Fatalf("an accepted query has an unavailable value: %v", e.Gap)
				}
			}
		})
	}
}
