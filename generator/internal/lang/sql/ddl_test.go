package sql_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func describeTables(tables []sql.Table) string {
	var text strings.Builder
	for _, table := range tables {
		schema := table.Definition
		fmt.Fprintf(&text, "\n%s.%s closed=%v key=%v unique=%v first=%d", table.Schema, table.Name, schema.Closed, schema.Key, schema.Unique, max(schema.FirstSerial, schema.NextSerial))
		for _, column := range schema.Columns {
			text.WriteString("\n  " + describeColumn(column))
		}
	}
	return text.String()
}

func describeColumn(column ir.TableColumn) string {
	text := fmt.Sprintf("%s %s as %s", column.Name, column.Declared, column.Type)
	if column.Length.Set || column.Precision.Set {
		text += fmt.Sprintf(" size %d", column.Length.N+column.Precision.N)
	}
	if column.Type.NotNull {
		text += " not null"
	}
	if column.Serial {
		text += " serial"
	}
	switch value := column.Default.(type) {
	case *ir.Literal:
		text += fmt.Sprintf(" = %q", value.Text)
	case *ir.Macro:
		text += " = " + value.Name
	case *ir.Cast:
		text += " = cast"
	case *ir.Unavailable:
		text += " = unavailable"
	}
	return text
}

var dumps = map[ir.Dialect]string{
	ir.PostgreSQL: `
public.Orders closed=true key=[id] unique=[[Code placed]] first=42
  id integer as integer not null serial
  Code char as varchar size 3 = "abc"
  note varchar as varchar size 20
  total numeric as decimal(10, 2) not null = "-1.5"
  loose numeric as decimal(38, 10)
  placed timestamp as timestamp(6) size 3 = kettle_now
  token uuid as uuid = cast
  tags text[] as unknown
  mood enum as varchar
  share numeric as decimal(5, 2)
public.child closed=false key=[] unique=[] first=7
  n bigint as bigint not null serial`,
	ir.MySQL: `
.film closed=true key=[film_id] unique=[[title]] first=201
  film_id integer as bigint not null serial
  title varchar as varchar size 255 not null = ""
  active tinyint as integer = "1"
  flag bit as boolean not null = "false"
  rate decimal as decimal(4, 2) = "-4.99"
  rating enum as varchar = "G"
  made year as integer
  seen datetime as timestamp(6) size 0 not null = "0001-01-01 00:00:00"
  changed timestamp as timestamp(6) size 0 not null = kettle_now
  twice integer as integer = unavailable
.later closed=true key=[id] unique=[] first=5
  id integer as integer not null serial
  2nd date as date = "2199-12-31"`,
	ir.SQLServer: `
dbo.Order Lines closed=true key=[Id] unique=[] first=100
  Id integer as integer not null serial
  Name nvarchar as varchar = "none"
  Price money as decimal(19, 4) not null = "0"
  Open bit as boolean not null = "true"
  Placed datetime as timestamp(6) size 3 = kettle_now
  Total  as unknown = unavailable
  Stamp timestamp as varbinary not null`,
	ir.Oracle: `
HR.EMP closed=true key=[ID] unique=[] first=207
  ID number as decimal(6, 0) not null serial
  NAME varchar2 as varchar size 20 not null
  HIRED date as timestamp(6) size 0 not null = kettle_now
  PAY number as decimal(38, 10)
  GRADE number as decimal(38, 0)
  SEEN timestamptz as timestamp(6) size 6`,
}

func TestParseDDLReadsDumps(t *testing.T) {
	for dialect, want := range dumps {
		script, err := os.ReadFile("testdata/" + string(dialect) + ".sql")
		if err != nil {
			t.Fatal(err)
		}
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(script)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(script), string(wide), strings.ReplaceAll(string(script), "\n", "\r\n")} {
			tables, problems := sql.ParseDDL("db.sql", text, dialect)
			if got := describeTables(tables); got != want || problems != nil {
				t.Errorf("%s: problems %v, and tables:%s\nwant:%s", dialect, problems, got, want)
			}
		}
	}
}

func TestParseDDLReportsLinesAndCarriesOn(t *testing.T) {
	tables, problems := sql.ParseDDL("db.sql", "create table a (\n  id int,\n  5\n);\ncreate table b (id int);\nselect 'open", ir.PostgreSQL)
	const want = "db.sql:3: \"5\" stands where a name is expected\ndb.sql:6: a string is not closed"
	if problems.Error() != want || len(tables) != 1 || tables[0].Name != "b" {
		t.Errorf("problems %q, and tables:%s", problems, describeTables(tables))
	}
}

func TestH2NumbersAColumnOfTheTypeIdentity(t *testing.T) {
	tables, _ := sql.ParseDDL("db.sql", "create table d (tk IDENTITY)", ir.H2)
	if got := describeTables(tables); !strings.HasSuffix(got, "TK bigint as bigint not null serial") {
		t.Errorf("the table is%s", got)
	}
}
