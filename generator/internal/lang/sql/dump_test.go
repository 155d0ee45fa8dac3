package sql_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func dump(start, row, end string) string {
	return "create table before (id int);\n" + start + strings.Repeat(row, 20000) + end + "create table after (id int);\ncreate table broken (,,);\n"
}

func TestDumpKeepsItsDefinitionsAndLines(t *testing.T) {
	for name, c := range map[string]struct {
		dialect ir.Dialect
		script  string
	}{
		"one statement":  {ir.MySQL, dump("INSERT INTO `before` VALUES ", `(1,'it\'s; create table no (a int)'),`, "(2,'');\n")},
		"a row a line":   {ir.MySQL, dump("INSERT INTO `before` (`id`) VALUES\r\n", "(1, 'a\r\nb (long enough)'),\r\n", "(2, NULL);\r\n")},
		"many":           {ir.PostgreSQL, dump("", `INSERT INTO public.before VALUES (1, 'c:\', E'\'', 'it''s');`+"\n", "")},
		"copy":           {ir.PostgreSQL, dump("COPY public.before (id) FROM stdin;\n", "1\tit's long enough\n", "\\.\n")},
		"no semicolons":  {ir.SQLServer, dump("", "INSERT [dbo].[before] ([id]) VALUES (CAST(N'1)' AS int))\n", "")},
		"with functions": {ir.Oracle, dump("", "Insert into BEFORE (ID) values (to_date('1','DD'));\n", "")},
	} {
		short := sql.WithoutRows(c.script, c.dialect)
		tables, problems := sql.ParseDDL("d.sql", short, c.dialect)
		if len(short) > len(c.script)/10 || len(tables) != 2 || len(problems) != 1 || problems[0].At.Line != strings.Count(c.script, "\n") {
			t.Errorf("%s: %d of %d bytes are left, with %d tables and the problems %v", name, len(short), len(c.script), len(tables), problems)
		}
	}
}

func BenchmarkDump(b *testing.B) {
	script := dump("", "INSERT INTO before VALUES (1, 'some name', '2020-01-01', 12.5);\n", "")
	b.SetBytes(int64(len(script)))
	for b.Loop() {
		_, _ = sql.ParseDDL("d.sql", sql.WithoutRows(script, ir.MySQL), ir.MySQL)
	}
}
