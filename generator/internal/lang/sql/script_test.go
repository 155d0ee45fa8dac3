package sql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// store keeps each table's versions, and lists the writes.
func (s *shop) store(writes *[]*ir.Write) sql.Store {
	versions := map[string]*ir.Version{}
	store := sql.Store{Database: s.Database, Assert: func(string, ir.Stream, string) {}}
	store.Table = func(name ir.TableName) *ir.Version {
		key := strings.ToLower(name.Name)
		if versions[key] == nil {
			versions[key] = s.Table(name)
		}
		return versions[key]
	}
	store.Write = func(name ir.TableName, write *ir.Write) {
		versions[strings.ToLower(name.Name)], *writes = store.Table(name).After(write), append(*writes, write)
	}
	return store
}

func TestWhatAScriptMayWrite(t *testing.T) {
	for _, c := range []struct {
		dialect    ir.Dialect
		text, want string
	}{
		{ir.PostgreSQL, "begin; set work_mem = '1GB'; create unique index i on a (x); grant select, update on a to b; vacuum; analyze a; select 1; commit", "[]"},
		{ir.MySQL, "set foreign_key_checks = 0, unique_checks = 0; alter table a add index i (x), drop foreign key k; lock tables a write", "[]"},
		{ir.SQLServer, "update statistics a alter index all on a rebuild truncate table b", "[db.b]"},
		{ir.PostgreSQL, "truncate a, s.b; drop view c", "[db.a db.s.b db.c]"},
		{ir.SQLServer, "update x set n = 1 from s.a x join b on 1 = 1 delete from y from b y", "[db.s.a db.b]"},
		{ir.MySQL, "update a join b x on 1 = 1 set x.n = 1; delete y.* from c y, d", "[db.b db.c]"},
		{ir.MySQL, "delete from a; create database if not exists D; use D; delete from a; delete from e.a", "[db.a db.D.a db.e.a]"},
		{ir.MySQL, "rename table a to s.b; alter table s.c rename d", "[db.a db.s.b db.s.c db.d]"},
		{ir.MySQL, "set global wait_timeout = 5; create trigger t after insert on a for each row begin delete from b; end; delete from c", "[db.c]"},
		{ir.PostgreSQL, "set search_path = s, pg_catalog; alter table a rename to b; alter table t.c set schema u", "[db.s.a db.s.b db.t.c db.u.c]"},
		{ir.PostgreSQL, "select pg_catalog.set_config('search_path', '', false); create type t as enum ('a'); alter type t owner to x; drop type t", "[]"},
		{ir.SQLServer, "exec sp_rename 's.a', 'b' exec sp_rename @objname = N'c.n', @newname = N'm', @objtype = 'COLUMN'", "[db.s.a db.s.b db.c]"},
		{ir.SQLServer, "alter table a add n int, m int references c on delete cascade update b set n = 1", "[db.a db.b]"},
		{ir.MySQL, "set global sql_mode = sys.list_drop(@@global.sql_mode, 'ONLY_FULL_GROUP_BY')", "[]"},
		{ir.MySQL, "set @old_mode = @@sql_mode, sql_mode = 'TRADITIONAL'; set character set utf8; check table a; set sql_mode = @old_mode", "[]"},
		{ir.SQLServer, "disable trigger all on a; dbcc shrinkfile (1); dbcc checkident ('s.b', reseed, 0) with no_infomsgs", "[db.s.b]"},
		{ir.Oracle, "alter table a modify (n number(5) not null, m default 3)", "[db.A]"},
		{ir.PostgreSQL, "set search_path = s; delete from a; reset all; delete from a", "[db.s.a db.a]"},
		{ir.Oracle, "alter session set current_schema = s; rename a to b", "[db.s.A db.s.B]"},

		{ir.PostgreSQL, "update a set n = rate(n); delete from b", "gap [db.a db.b]"},
		{ir.PostgreSQL, "insert into a select x from b tablesample system_rows (1) on conflict do nothing", "gap [db.a]"},
		{ir.PostgreSQL, "alter table a inherit c; refresh materialized view b", "gap [db.a db.b]"},
		{ir.MySQL, "delete from a order by n limit 1", "gap [db.a]"},
		{ir.MySQL, "update a, b set a.n = 1, b.n = 2", "gap [db.a db.b]"},
		{ir.MySQL, "set sql_mode = 'ANSI_QUOTES'; insert into a values (1)", "gap [db.a]"},
		{ir.PostgreSQL, "begin; delete from a", "gap [db.a]"},

		{ir.PostgreSQL, "call refresh(); delete from a", "gap any [db.a]"},
		{ir.PostgreSQL, "select refresh()", "gap any []"},
		{ir.PostgreSQL, "do $$ begin delete from a; end $$", "[db.a]"},
		{ir.PostgreSQL, "with gone as (delete from a returning *) insert into b select * from gone", "gap any []"},
		{ir.PostgreSQL, "set search_path to other, public; alter table a rename to b", "gap [db.a db.b]"},
		{ir.PostgreSQL, "delete from a; rollback", "gap any [db.a]"},
		{ir.PostgreSQL, "update a set n = 'open; delete from b", "gap any [db.a]"},
		{ir.SQLServer, "delete from a output deleted.n into b", "gap any [db.a]"},
		{ir.SQLServer, "update s.a set n = @n exec refresh", "gap any [db.s.a]"},
		{ir.SQLServer, "if exists (select 1 from b) truncate table a", "[db.a]"},
		{ir.SQLServer, "with c as (select * from a) delete from c", "gap any []"},
		{ir.Oracle, "begin refresh; end;", "gap any []"},
	} {
		script := sql.ParseScript(ir.PlainText(c.text), c.dialect)
		got := fmt.Sprint(script.Writes(&ir.Connection{Name: "db"}))
		if script.WritesAny() {
			got = "any " + got
		}
		if script.Err() != nil {
			got = "gap " + got
		}
		if got != c.want {
			t.Errorf("%s: %s (%v), want %s", c.text, got, script.Err(), c.want)
		}
	}
}

func TestEffectsOfStatements(t *testing.T) {
	for text, want := range map[string]string{
		"delete from log; insert into log values (1)":                                 "replace append",
		"update log set line = 1; delete from log where line > 1":                     "update delete",
		"insert into orders (id) values (1) on conflict do nothing":                   "append",
		"insert into orders (id) values (1) on conflict (id) do update set total = 1": "upsert",
		"create table if not exists t (n int); update t set n = 1":                    "update",
		"drop table t; create table t (n int); insert into t values (1)":              "replace replace append",
		"truncate t; insert into t (n) values (1); delete from t where n = 2":         "replace append delete",

		"delete from t where n = 1":                           "G004 it changes rows of db.t, whose columns are not known",
		"insert into t values (1)":                            "G004 it lists no columns",
		"insert into log values (1) on conflict do nothing":   "G004 it acts on repeated keys",
		"insert into log (line) values (1, 2)":                "G008 it inserts 2 values into 1 columns",
		"update log set absent = 1":                           `G110 the table log has no column "absent" in its DDL`,
		"create table if not exists t as select * from log":   "G301 filling t",
		"update log set note = ? where line = ?":              "update",
		"update log set line = line + ? where note > '' || ?": "update",
		"update log set line = 0 where line between ? and ?":  "update",
		"update log set line = ? where line = ?":              "G301 a statement that is run for each row, and reads what",
		"update log set line = line * ? + ?":                  "G301 a statement that is run for each row, and reads what",
		"update log set line = line + 0.5 * ? * ?":            "G301 adding to a column for each row",
		"insert into log select ? + ? from log":               "G301 a statement that is run for each row, and reads what",

		"delete from log where line in (?, ?); insert into log (line) values (? + ?)": "G301 it runs several statements for each row",
	} {
		s, script := newShop(ir.PostgreSQL), sql.ParseScript(ir.PlainText(text), ir.PostgreSQL)
		var writes []*ir.Write
		var err error
		if rows := s.mustLower(t, "select id, customer_id from orders"); strings.Contains(text, "?") {
			err = script.RunEach(s.store(&writes), rows, ir.AsExprs(rows.Columns()))
		} else {
			err = script.Run(s.store(&writes))
		}
		var effects []string
		for _, write := range writes {
			effects = append(effects, string(write.Effect))
		}
		if got := strings.Join(effects, " "); err == nil && got != want || err != nil && !strings.HasPrefix(describeGap(err), want) {
			t.Errorf("%s: %s, %s; want %s", text, got, describeGap(err), want)
		}
	}
}

func TestHoles(t *testing.T) {
	script := sql.ParseScript(ir.Template{
		{Text: "insert into log values ("}, sql.Hole(0), {Text: ", 'of "}, sql.Hole(1), {Text: "') -- "}, sql.Hole(2),
	}, ir.PostgreSQL)
	if got := fmt.Sprint(script.Holes(), script.Err()); got != "map[0:false 1:true] <nil>" {
		t.Errorf("the holes are %s", got)
	}
	if named := sql.ParseScript(ir.Template{{Text: "truncate log_"}, sql.Hole(0)}, ir.PostgreSQL); named.Err() == nil || !named.WritesAny() {
		t.Error("a hole in a table's name was accepted")
	}
}
