package sql_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// The rows that queries give are tested on the engines, in generator/e2e. These tests are of all else.

const shopDDL = `
create table customers (id bigint primary key, name varchar(20) not null, city char(8), vip boolean, born date);
create table orders (id bigint primary key, customer_id bigint, total numeric(10,2), weight double precision, placed timestamp);
create table log (line integer, note text);`

// shop is a database in which any other table has an open schema.
type shop struct {
	sql.Database
	notes diag.Notes
}

func newShop(dialect ir.Dialect) *shop {
	tables, _ := sql.ParseDDL("shop.sql", shopDDL, ir.PostgreSQL)
	s := &shop{}
	s.Values, s.Connection = value.Env{Settings: value.DefaultSettings(), Notes: &s.notes}, &ir.Connection{Name: "db", Dialect: dialect}
	s.Table = func(name ir.TableName) *ir.Version {
		version := &ir.Version{Table: &ir.Table{Name: name}, Schema: &ir.Schema{}}
		for _, table := range tables {
			if strings.EqualFold(table.Name, name.Name) {
				version.Schema = &table.Definition
			}
		}
		return version
	}
	return s
}

func (s *shop) lower(template ir.Template) (ir.Stream, error) {
	query, err := sql.ParseQuery(template, s.Connection.Dialect)
	if err != nil {
		return ir.Stream{}, err
	}
	return query.Lower(s.Database, sql.Run{})
}

func (s *shop) mustLower(t *testing.T, text string) ir.Stream {
	t.Helper()
	stream, err := s.lower(ir.PlainText(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return stream
}

func (s *shop) codes() string {
	var ids []string
	for _, code := range s.notes.Codes() {
		ids = append(ids, code.ID)
	}
	return strings.Join(ids, " ")
}

func describeGap(err error) string {
	if err == nil {
		return "no gap"
	}
	gap := diag.AsGap(err)
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", gap.Code.ID, gap.Reason, strings.Join(gap.Needs, " ")))
}

func TestRefusedWithoutSchema(t *testing.T) {
	for _, c := range []struct {
		dialect    ir.Dialect
		text, want string
	}{
		{ir.PostgreSQL, "select my.rate(a) from t", "G301 the function my.rate is not translated"},
		{ir.PostgreSQL, "select ifnull(a, 0) from t", "G301 this form of the function ifnull"},
		{ir.PostgreSQL, "select a << 2 from t", "G301 the operator <<"},
		{ir.PostgreSQL, "select a::inet from t", "G301 a cast to inet"},
		{ir.PostgreSQL, "select a\nfrom t where", "G301 the SQL ends where a value is expected, on line 2 of the SQL"},
		{ir.PostgreSQL, "select 1; drop table t", "G301 a second statement"},
		{ir.PostgreSQL, "update t set a = 1", "G301 a statement that starts with UPDATE"},
		{ir.PostgreSQL, "select 1 'secret'", "G301 a string stands where the end of the query is expected"},
		{ir.PostgreSQL, "select * from t tablesample system (1) repeatable (7)", "G301 a sample that is REPEATABLE"},
		{ir.MySQL, "select @n + 1 from t", "G301 a variable of the database session"},
		{ir.MySQL, "select /*!50000 distinct */ a from t", "G301 a comment that MySQL runs"},
		{ir.PostgreSQL, "select 1 from t group by cube (a, b, c, d, e, f, g)", "G301 a GROUP BY of more than 64"},
		{ir.SQLServer, "select rand(7)", "G301 this form of the function rand"},
		{ir.SQLServer, "select top 5 percent a from t", "G301 a row limit with PERCENT"},
		{ir.Oracle, "select a from t connect by prior a = b", "G301 CONNECT BY"},
		{ir.Oracle, "select s.currval from dual", "G301 the operator CURRVAL"},
		{ir.Generic, "select concat(a, b) from t", "G302 the meaning of the function concat"},
		{ir.Generic, "select top 1 a from t", "G302"},
	} {
		if _, err := sql.ParseQuery(ir.PlainText(c.text), c.dialect); !strings.HasPrefix(describeGap(err), c.want) {
			t.Errorf("%s: %s, want %s", c.text, describeGap(err), c.want)
		}
	}
}

// MariaDB 10.11 and MySQL 8.0.33 give other digits for each of these.
func TestRoundedDoublesOnWhichVersionsDifferAreGaps(t *testing.T) {
	for _, expression := range []string{
		"round(weight, -1) / 3", "floor(weight) / id", "round(weight, 2) * 1.111", "1 + ifnull(-truncate(weight, 1) / 7, 0)",
		"avg(round(weight))", "sum(ceil(weight)) / count(*)", "concat(round(weight, 3))", "cast(round(weight * 100) / 100 as char)",
		"(select r / 3 from (select round(weight) as r from orders) o limit 1)",
	} {
		query := ir.PlainText("select " + expression + " from orders")
		if _, err := newShop(ir.MySQL).lower(query); !strings.Contains(describeGap(err), "a rounded double") {
			t.Errorf("%s: %s", expression, describeGap(err))
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	const deep = 50000
	for _, text := range []string{
		"select " + strings.Repeat("(", deep), "select " + strings.Repeat("- ", deep), "select 1" + strings.Repeat("+1", deep),
		"select 1" + strings.Repeat("::int", deep), "select 1 from t" + strings.Repeat(", t", deep), strings.Repeat("select * from (", deep),
	} {
		if _, err := sql.ParseQuery(ir.PlainText(text), ir.PostgreSQL); !strings.Contains(describeGap(err), "nests more than 200 levels") {
			t.Errorf("%.30s: %s", text, describeGap(err))
		}
	}
	newShop(ir.PostgreSQL).mustLower(t, "select 1 from log where line = 0"+strings.Repeat(" or line = 1", 1000))
	doubling := "select " + strings.Repeat("greatest(line, ", 40) + "1" + strings.Repeat(")", 40) + " from log"
	if _, err := newShop(ir.PostgreSQL).lower(ir.PlainText(doubling)); !strings.Contains(describeGap(err), "grows past") {
		t.Errorf("an expression that doubles: %s", describeGap(err))
	}
}

func TestTablesAndParameters(t *testing.T) {
	query, err := sql.ParseQuery(ir.PlainText(`with c as (select * from Sales.Orders where a = ?) -- why?
		select '?' from c, "Mixed" where b in (select b from sales.orders) and d = ?`), ir.PostgreSQL)
	if err != nil {
		t.Fatal(err)
	}
	if tables := fmt.Sprint(query.Tables(&ir.Connection{Name: "db"})); tables != "[db.sales.orders db.Mixed]" || query.Parameters() != 2 {
		t.Errorf("the tables are %s, with %d parameters", tables, query.Parameters())
	}
}

func TestFieldsAreNamedAndTypedAsKettleReadsThem(t *testing.T) {
	for _, c := range []struct {
		dialect    ir.Dialect
		text, want string
	}{
		{ir.PostgreSQL, "select ID, id, total, total + 1, total::int, 1::text, case when true then 1 end, trim('a') from orders",
			"id Integer, id_1 Integer, total Number, ?column? BigNumber, total_1 Integer, text String, case Integer, btrim String"},
		{ir.MySQL, "select COUNT( * ), 'word', vip, id > 1, sum(id), max(born) from customers group by id",
			"COUNT( * ) Integer, word String, vip Boolean, id > 1 Integer, sum(id) BigNumber, max(born) Date"},
		{ir.MySQL, "select coalesce(max(placed), '1970-01-01 00:00:00') as since from orders", "since String"},
		{ir.SQLServer, "select id, id + 1, [Name] = 'x' from orders", "id Integer, Field2 Integer, Name String"},
		{ir.Oracle, `select count( * ), 'x' "Word" from orders`, "COUNT(*) BigNumber, Word String"},
	} {
		var fields []string
		for _, field := range newShop(c.dialect).mustLower(t, c.text).Fields {
			fields = append(fields, field.Name+" "+string(field.Kind))
		}
		if got := strings.Join(fields, ", "); got != c.want {
			t.Errorf("%s: %s, want %s", c.text, got, c.want)
		}
	}
}

func describeOrder(stream ir.Stream) string {
	names := func(keys []ir.SortKey) (list []string) {
		for _, key := range keys {
			list = append(list, key.Value.(*ir.Column).Name)
		}
		return list
	}
	return fmt.Sprintf("sure %v, assumed %v, key %v", names(stream.Order.Keys), names(stream.Order.Assumed), names(ir.Ascending(stream.Key...)))
}

func TestOrderAndKey(t *testing.T) {
	for text, want := range map[string]string{
		"select name from customers":                                                      "sure [], assumed [id], key [id]",
		"select name from customers order by born":                                        "sure [born], assumed [id], key [id]",
		"select name from customers order by 1, id":                                       "sure [name id], assumed [], key [id]",
		"select note, line from log order by line":                                        "sure [line], assumed [note], key []",
		"select max(line) from log":                                                       "sure [], assumed [], key []",
		"select line, count(*) from log group by 1":                                       "sure [], assumed [line], key []",
		"select distinct name from customers":                                             "sure [], assumed [name], key [name]",
		"select * from (select * from log order by note desc) l":                          "sure [], assumed [note line], key []",
		"select name from orders o left join customers c on c.id = o.customer_id":         "sure [], assumed [id], key [id]",
		"select name from customers c left join orders o on c.id = o.customer_id":         "sure [], assumed [id id], key []",
		"select name from customers c, orders o where c.id = o.customer_id order by o.id": "sure [id], assumed [], key [id]",
		"select name from customers c join log on line = c.id":                            "sure [], assumed [id name], key []",
	} {
		if got := describeOrder(newShop(ir.PostgreSQL).mustLower(t, text)); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		dialect    ir.Dialect
		collation  ir.Collation
		text, want string
	}{
		{ir.PostgreSQL, "", "select id from customers where name = 'x' order by id limit 1", ""},
		{ir.PostgreSQL, "", "select id from customers limit 1", "K001"},
		{ir.PostgreSQL, "", "select row_number() over (order by born) from customers", "K001"},
		{ir.PostgreSQL, "", "select id from customers order by name", "K301"},
		{ir.MySQL, "", "select id from customers where id = 1", ""},
		{ir.MySQL, "", "select id from customers where name = 'x'", "K301"},
		{ir.MySQL, "", "select a from unknown group by a", "K301"},
		{ir.SQLServer, ir.CaseSensitive, "select id from customers where name = 'x'", ""},
		{ir.SQLServer, ir.CaseInsensitive, "select id from customers where name = 'x'", "K302"},
	} {
		s := newShop(c.dialect)
		s.Connection.Collation = c.collation
		if s.mustLower(t, c.text); s.codes() != c.want {
			t.Errorf("%s in %s: notes %q, want %q", c.text, c.dialect, s.codes(), c.want)
		}
	}
}

func TestOpenSchemas(t *testing.T) {
	for text, want := range map[string]string{
		"select a, max(b) from t where c = 'open' and d > 1 group by a order by 2":         "no gap",
		"with all_of as (select * from t) select x.a from all_of x join orders using (id)": "no gap",
		"select a / b, c + 1, d from t":          "G004 the result depends on the type of db.t.a and db.t.b db.t.a db.t.b db.t.c",
		"select a from t where a > '2024-01-01'": "G004 the result depends on the type of db.t.a db.t.a",
		"select * from t":                        "G004 * stands for the columns of db.t, which are not known db.t",
		"select a from t, u":                     `G004 it is not known which table has the column "a" db.t db.u`,
		"select absent from log":                 `G110 no table of the query is known to have the column "absent"`,
	} {
		if _, err := newShop(ir.PostgreSQL).lower(ir.PlainText(text)); describeGap(err) != want {
			t.Errorf("%s: %s, want %s", text, describeGap(err), want)
		}
	}
}

func TestVariables(t *testing.T) {
	held := ir.CallMacro("var", ir.Varchar.Type())
	parameter := func(text string) ir.Segment { return ir.Segment{Text: text, Variable: "V", Value: held} }
	runTime := ir.Segment{Text: "${V}", Variable: "V", RunTime: true, Value: held}
	unset := ir.Segment{Text: "${V}", Variable: "V", Unset: true}
	for _, c := range []struct {
		text     string
		variable ir.Segment
		want     string
	}{
		{"select 1 from log where line > %", parameter("5"), "a value"},
		{"select 1 from log where note = 'a%b'", parameter(""), "a value"},
		{"select 1 from log where line in (%)", parameter("1, 2"), "text"},
		{"select 1 from log where note = '%'", parameter("it''s"), "text"},
		{"select 1 from % limit 1", parameter("log"), "text"},
		{"select 1 from log where line > %", runTime, "a value"},
		{"select 1 from orders where placed > '%'", runTime, "a value"},
		{"select 1 from log_%", runTime, "G002 the variable V is set during the run, and stands where SQL needs fixed text"},
		{"select 1 from log -- %", unset, "text"},
		{"select '%' from log", unset, "text"},
		{"select 1 from %.log", parameter(""), "G005 the variable V has no value V"},
		{"select 1 from %.log", unset, "G005 the variable V has no value V"},
		{"select 1 from log where 1 = 1 %", unset, "G005 the variable V has no value V"},
		{"select f(1) from %.log", unset, "G301 the function f is not translated"},
	} {
		before, after, _ := strings.Cut(c.text, "%")
		stream, err := newShop(ir.PostgreSQL).lower(ir.Template{{Text: before}, c.variable, {Text: after}})
		got := describeGap(err)
		if err == nil {
			got = map[bool]string{true: "a value", false: "text"}[mentions(stream.Rows, held)]
		}
		if got != c.want {
			t.Errorf("%s with %q: %s, want %s", c.text, c.variable.Text, got, c.want)
		}
	}
}

func mentions(rows ir.Relation, wanted ir.Expr) (found bool) {
	for _, node := range ir.PostOrder(nil, rows) {
		for _, e := range ir.Exprs(node) {
			ir.Walk(e, func(e ir.Expr) { found = found || e == wanted })
		}
	}
	return found
}

func TestCommentsStayWithTheirQueries(t *testing.T) {
	stream := newShop(ir.PostgreSQL).mustLower(t, "/* all\n * of it */ with -- first\n a as (select 1 as n -- one\n) select n from a -- last")
	var comments []string
	for _, node := range ir.PostOrder(nil, stream.Rows) {
		if named, ok := node.(*ir.Named); ok {
			comments = append(comments, named.Name+": "+strings.Join(named.Comments, ", "))
		}
	}
	if want := []string{"a: first, one", "query: all, of it, last"}; !slices.Equal(comments, want) {
		t.Errorf("the comments are %q", comments)
	}
}
