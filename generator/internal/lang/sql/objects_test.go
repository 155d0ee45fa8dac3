package sql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func TestObjectNamesTellTablesFromColumns(t *testing.T) {
	for text, want := range map[string]string{
		`select a, b from One o, s."Two" join (three t cross join four) using (id) where c in (1, d) order by e, f`: "one s.Two three four id",
		"select (select max(x) from one), y from ${SCHEMA}.two":                                                     "one two",
		"update one, two set a = 1, b = 2; truncate three, four; insert into five (c, d) values (e, f)":             "one two three four five",
		"do $$ begin execute 'delete from one where a = ''b'''; end $$":                                             "one",
	} {
		var tables []string
		for _, name := range sql.ObjectNames(text, ir.PostgreSQL) {
			if name.IsTable {
				tables = append(tables, ir.TableName{Schema: name.Schema, Name: name.Name}.String())
			}
		}
		if got := strings.Join(tables, " "); got != want {
			t.Errorf("%s names %s, want %s", text, got, want)
		}
	}
}

func TestSequencesAndDomainsReachTheirColumns(t *testing.T) {
	const numbered = "create table a.t (id int default nextval('a.s'::regclass));"
	for ddl, want := range map[string]string{
		"create sequence a.s start with 5; create sequence b.s start 9;" + numbered:                       "from 5, at 0, [] id integer as integer not null serial",
		"create sequence a.s start 5; select setval('a.s', 20), setval('b.s', 90);" + numbered:            "from 5, at 21, [] id integer as integer not null serial",
		"create sequence a.s increment by 2;" + numbered:                                                  "from 0, at 0, [] id integer as integer = unavailable",
		"create sequence a.s start 5; create table t (k serial, id int default nextval('a.s'))":           "from 0, at 0, [] id integer as integer = unavailable",
		"create domain a.d as int not null default 3; create domain b.d as text; create table t (id a.d)": `from 0, at 0, [] id integer as integer not null = "3"`,
		"create domain d as int default 3 check (value > 0); create table t (id d default 4)":             `from 0, at 0, [("id" > 0)] id integer as integer = "4"`,
	} {
		tables, problems := sql.ParseDDL("", ddl, ir.PostgreSQL)
		if len(tables) != 1 || problems != nil {
			t.Fatalf("%s: %d tables, %v", ddl, len(tables), problems)
		}
		schema := tables[0].Definition
		id, _ := schema.Column("id")
		if got := fmt.Sprintf("from %d, at %d, %s %s", schema.FirstSerial, schema.NextSerial, schema.Checks, describeColumn(id)); got != want {
			t.Errorf("%s\ngives %s\nwant  %s", ddl, got, want)
		}
	}
}
