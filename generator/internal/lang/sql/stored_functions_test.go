package sql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (s *shop) gapWith(routines, text string) string {
	s.Connection.Routines = (*sql.Routines)(nil).With(ir.PlainText(routines), s.Connection.Dialect, nil)
	query, err := sql.ParseQueryOn(ir.PlainText(text), s.Connection)
	if err == nil {
		_, err = query.Lower(s.Database, sql.Run{})
	}
	return describeGap(err)
}

func TestFunctionsThatCannotStandInTheirCallsPlace(t *testing.T) {
	for _, c := range []struct{ body, query, want string }{
		{"begin return f(n - 1); end", "select f(1)", "calls itself"},
		{"begin while n > 0 loop n := n - 1; end loop; return n; end", "select f(1)", "a loop"},
		{"begin insert into log (line) values (n); return n; end", "select f(1)", "changing a table"},
		{"begin return 1 / n; exception when others then return 0; end", "select f(1)", "catching the errors"},
		{"begin return (select line from log where line > n order by random() limit 1); end", "select f(id) from orders", "a random value in a query"},
		{"begin return g(n); end", "select f(1)", "the stored function f: the function g"},
		{"begin return (select max(line) from log where line < n); end", "select (select f(o.id) from customers) from orders o", "correlated subquery"},
	} {
		got := newShop(ir.PostgreSQL).gapWith("create function f(n bigint) returns bigint language plpgsql as $$"+c.body+"$$;", c.query)
		if !strings.HasPrefix(got, "G301") || !strings.Contains(got, c.want) {
			t.Errorf("%s: %s, want %s", c.body, got, c.want)
		}
	}
}

func TestFunctionsThatDoubleTheirCallsAreRefused(t *testing.T) {
	routines := "create function f0(n bigint) returns bigint language sql as 'select n';"
	for i := range 40 {
		routines += fmt.Sprintf("create function f%d(n bigint) returns bigint language sql as 'select f%d(n) + f%[2]d(n)';", i+1, i)
	}
	if got := newShop(ir.PostgreSQL).gapWith(routines, "select f40(id) from orders"); !strings.Contains(got, "more than 500 calls") {
		t.Error(got)
	}
}

func TestRecursionsAndVariablesThatStayGaps(t *testing.T) {
	for query, want := range map[string]string{
		"with recursive r as (select * from r) select * from r":                                                  "a recursive CTE",
		"with recursive r (n) as (select 1 union all select max(n) + 1 from r) select * from r":                  "a recursive CTE",
		"select @n := @n * 2 from orders, (select @n := 1) i":                                                    "depends on itself",
		"select if(total > 0, @n := @n + 1, 0) from orders, (select @n := 1) i":                                  "under a condition",
		"select @n := @n + 1 from orders, (select @n := 1) i where @n < 3":                                       "outside the list",
		"select @n := @n + 1 from orders, (select @n := 1) i group by customer_id":                               "MySQL's plan",
		"select @n := @n + 1 from orders, (select @n := 1) i order by id limit 5, 5":                             "MySQL's plan",
		"select @n := @n + 1 from orders o join customers c on c.id = o.id, (select @n := 1) i order by o.total": "MySQL's plan",
		"select (select uuid()) from orders":                                                                     "a random value in a subquery",
	} {
		if got := newShop(ir.MySQL).gapWith("", query); !strings.HasPrefix(got, "G301") || !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", query, got, want)
		}
	}
}

func TestRunsForEachRowShareNoRandomValue(t *testing.T) {
	for text, isGap := range map[string]bool{"select uuid() from log": false, "select u from (select uuid() as u) drawn": true} {
		query, err := sql.ParseQuery(ir.PlainText(text), ir.MySQL)
		if err != nil {
			t.Fatal(err)
		}
		s := newShop(ir.MySQL)
		if _, err = query.LowerEach(s.Database, s.mustLower(t, "select id from orders"), sql.Run{}, false); (err != nil) != isGap {
			t.Errorf("%s: %s", text, describeGap(err))
		}
	}
}
