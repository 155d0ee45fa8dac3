package sql_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func TestRestateTakesOutWholeStatementsOnly(t *testing.T) {
	for _, c := range []struct {
		dialect              ir.Dialect
		script, starts, want string
		empties              bool
	}{
		{ir.PostgreSQL, "call p(';'); call pp(); CALL p (2)", "call p", "call pp();", false},
		{ir.PostgreSQL, "call p(?, ?); delete from t where id = ?", "call p", "/* ?? */ delete from t where id = ?", false},
		{ir.PostgreSQL, "call p('A'); call p('a')", "call p('a');", "call p('A');", false},
		{ir.PostgreSQL, "insert into t values (1) on conflict (id) do update set n = 1", "update", "insert into t values (1) on conflict (id) do update set n = 1", false},
		{ir.MySQL, "call `p`(); select 1", "call p", "truncate table `s`.`t`; select 1", true},
		{ir.SQLServer, "exec p 1, @end = 2\ndelete from t", "exec p", "delete from t", false},
		{ir.SQLServer, "update u set n = case when n > 1 then 1 else 2 end update t set n = 1", "update u", "update t set n = 1", false},
		{ir.SQLServer, "insert into u exec p\nexec p", "exec p", "insert into u exec p set nocount on;", false},
		{ir.SQLServer, "insert into u values (1) select 1 into t", "insert into u", "select 1 into t", false},
		{ir.SQLServer, "if @n > 1 exec p delete from t", "exec p", "if @n > 1 set nocount on; delete from t", false},
		{ir.Oracle, "begin p(1); end;", "p", "begin null; end;", false},
	} {
		var emptied []sql.ObjectName
		if c.empties {
			emptied = []sql.ObjectName{{Schema: "s", Name: "t"}}
		}
		got, _ := sql.Restate(c.script, c.dialect, c.starts, emptied)
		if strings.Join(strings.Fields(got), " ") != c.want || strings.Count(got, "\n") != strings.Count(c.script, "\n") {
			t.Errorf("%q without %q is %q", c.script, c.starts, got)
		}
	}
}

func TestTargetsAreTheTablesThatStatementsChange(t *testing.T) {
	for _, c := range []struct {
		dialect      ir.Dialect
		script, want string
	}{
		{ir.PostgreSQL, "insert into s.A select * from x for update nowait; update only b set n = 1 from y; truncate table c", "s.a b c"},
		{ir.MySQL, "insert ignore into a values (1) on duplicate key update n = 1; create table if not exists b like x; select 1 into n", "a b"},
		{ir.MySQL, "create procedure p() begin delete from x; end; delete from a", "a"},
		{ir.SQLServer, "update t set n = 1 from x t delete from a insert into #b values (1) insert into @c values (1)", "a"},
		{ir.Oracle, "begin merge into a using x on (1 = 1) when matched then update set n = 1; execute immediate 'truncate table b'; end;", "a b"},
	} {
		m := sql.NewDefinitions(c.dialect).Mentions()
		m.AddSQL(c.script)
		var got []string
		for _, target := range m.Targets() {
			got = append(got, strings.TrimPrefix(target.Schema+"."+target.Name, "."))
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s changes %v", c.script, got)
		}
	}
}

func TestBuiltSQLIsBoundedByItsForm(t *testing.T) {
	for dialect, script := range map[ir.Dialect]string{
		ir.MySQL:     "/*!40101 set names utf8 */; set @s = concat('delete ' 'from log_', @year); prepare run from @s; execute run; deallocate prepare run",
		ir.SQLServer: "declare @s nvarchar(100) set @s = N'delete from log_' + @year print @s exec (@s)",
		ir.Oracle:    "begin execute immediate 'delete from log_' || y || ' where id = :1' using n; end;",
	} {
		m := sql.NewDefinitions(dialect).Mentions()
		if m.AddSQL(script); m.Spares("log_2020") || !m.Spares("orders") {
			t.Errorf("%s: %s", dialect, m.Unbounded())
		}
	}
}

func FuzzRestate(f *testing.F) {
	f.Add("begin exec p (1) if a update t set n = case when 1 then 2 end end; call p", "exec p")
	f.Fuzz(func(t *testing.T, text, starts string) {
		for _, dialect := range []ir.Dialect{ir.PostgreSQL, ir.MySQL, ir.SQLServer, ir.Oracle} {
			if got, _ := sql.Restate(text, dialect, starts, nil); strings.Count(got, "?") != strings.Count(text, "?") {
				t.Errorf("%s: %q has other question marks", dialect, got)
			}
		}
	})
}
