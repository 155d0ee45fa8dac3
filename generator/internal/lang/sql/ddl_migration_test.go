package sql_test

import (
	"fmt"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func describeConstrained(tables []sql.Table) string {
	text := describeTables(tables)
	for _, table := range tables {
		text += fmt.Sprintf("\n%s checks=%q foreign keys=%q", table.Name, table.Definition.Checks, table.Definition.ForeignKeys)
	}
	return text
}

// Each migration is a second file, and must leave what the plain definition says.
func TestMigrationsGiveTheLastDefinition(t *testing.T) {
	const plain = "create table t (id int not null, v decimal(10,2))"
	const keyed = "create table t (id int not null primary key, v decimal(10,2))"
	const swap = "create table t (id int not null, v int); create table n (id int not null, v decimal(10,2))"
	for _, test := range []struct {
		dialect                ir.Dialect
		first, migration, want string
	}{
		{ir.PostgreSQL, swap, "drop table t; alter table n rename to t", plain},
		{ir.PostgreSQL, swap, "alter table t rename to o; alter table n rename to t", "create table o (id int not null, v int);" + plain},
		{ir.PostgreSQL, "create table t (a int)", "drop table if exists t; create table if not exists t (id int not null, v decimal(10,2))", plain},
		{ir.PostgreSQL, "create table a.t (id int)", "alter table a.t set schema b", "create table b.t (id int)"},
		{ir.PostgreSQL, "create table t (k int not null primary key, v decimal(10,2), x int unique)", "alter table t rename k to id; alter table t drop x", keyed},
		{ir.PostgreSQL, keyed, "alter table t drop constraint t_pkey, add column if not exists v text", plain},
		{ir.PostgreSQL, plain + "; create unique index u on t (v); alter table t add unique (id, v)", "drop index u; alter table t drop constraint t_id_v_key", plain},
		{
			ir.PostgreSQL, "create table t (abs int references o (id) check (abs(ABS) > b and s <> 'abs'), b int, s text)",
			"alter table t rename b to c; alter table t rename abs to b",
			`create table t (b int references o (id) check (abs("b") > "c" and s <> 'abs'), c int, s text)`,
		},
		{ir.PostgreSQL, plain + "; alter table t add x int references o (id), add check (x > id)", "alter table t drop x", plain},
		{ir.PostgreSQL, plain + "; alter table t add foreign key (id) references o (id) on delete no action", "alter table t drop constraint t_id_fkey", plain},
		{
			ir.PostgreSQL, "create table o (id int); create table t (id int references o on update set null not null)", "alter table o rename to n",
			"create table n (id int); create table t (id int not null, foreign key (id) references n)",
		},
		{ir.MySQL, "create table t (id int not null, v decimal(10,2), foreign key (id) references o (id)) engine=MyISAM", "", plain},
		{ir.Oracle, plain, "alter table t add constraint f foreign key (id) references o (id) on delete cascade disable", plain},
		{ir.MySQL, "create table t (a int, check (a > 0))", "alter table t change a b int", "create table t (b int, check (`b` > 0))"},
		{ir.MySQL, swap, "rename table t to o, n to t", "create table o (id int not null, v int);" + plain},
		{ir.MySQL, swap, "drop table t; alter table n rename t", plain},
		{ir.MySQL, "create table t (w int default 1, unique key u (w))", "alter table t change w v decimal(10,2), add id int not null first, drop index u", plain},
		{ir.MySQL, "create table t (v decimal(10,2), id int not null primary key)", "alter table t modify v decimal(10,2) after id, drop primary key", plain},
		{ir.SQLServer, swap, "drop table t\nexec sp_rename 'dbo.n', 't'", plain},
		{ir.SQLServer, "create table t (k int not null primary key, a int, b int)", "exec sp_rename N'[dbo].[t].[k]', N'id', 'COLUMN'; alter table t add c int, v decimal(10,2); alter table t drop column a, b, c", keyed},
		{ir.SQLServer, "create table t (id int not null, v decimal(10,2) constraint df default 1)", "alter table t drop constraint df", plain},
		{ir.SQLServer, "create table a.t (id int)", "alter schema b transfer object::a.t", "create table b.t (id int)"},
		{ir.Oracle, swap, "drop table t; rename n to t", plain},
		{ir.Oracle, "create table t (id int not null, a int, v decimal(10,2), b int)", "alter table t drop (a, b)", plain},
	} {
		got, problems := sql.ParseDDLFiles([]sql.DDLFile{{Text: test.first}, {Text: test.migration}}, test.dialect)
		want, _ := sql.ParseDDL("", test.want, test.dialect)
		if problems != nil || len(want) == 0 || describeConstrained(got) != describeConstrained(want) {
			t.Errorf("%s: %s\ngives %v and%s\nwant%s", test.dialect, test.migration, problems, describeConstrained(got), describeConstrained(want))
		}
	}
}
