package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func plpgsql(name, declarations, body string) string {
	return "create procedure " + name + " language plpgsql as $$ declare " + declarations + " begin " + body + " end $$;"
}

// calling runs some SQL, and then loads c, which no routine touches.
func calling(text, definitions, dialect string) fixture {
	return fixture{
		pkg: "entry: [x.kjb, y.ktr]", db: "dialect: " + dialect, files: map[string]string{"db.sql": ddl + definitions},
		kettle: map[string]string{"x.kjb": k.Job(statements("run", text)), "y.ktr": copying("src", "c")},
	}
}

func TestARoutineThatIsNotTranslatedDisablesOnlyWhatItWrites(t *testing.T) {
	const fill = "insert into b select * from src; "
	loop := func(body string) string {
		return fill + "for r in select * from src order by id loop " + body + " end loop;"
	}
	for reason, body := range map[string]string{
		"may end before its last row":                   loop("exit when r.id > 3; insert into a values (r.id);"),
		"may see what an earlier one has written to a":  loop("select max(id) into n from a; insert into a values (n + 1);"),
		"an earlier round of a loop has left in n":      "n := 1; for r in select * from src loop n := n * 2; insert into a values (n); insert into b values (n); end loop;",
		"neither walks a cursor nor counts":             fill + "while n < (select count(*) from a) loop insert into a values (1); end loop;",
		"goes on after the error unique_violation":      fill + "begin insert into a values (1); exception when unique_violation then null; end;",
		"goes on with the next statement or row":        loop("begin insert into a values (r.id); exception when others then null; end;"),
		"undoes the changes of its block":               fill + "begin insert into a values (1); raise exception 'x'; exception when others then null; end;",
		"a ROLLBACK of changes":                         fill + "insert into a values (1); rollback;",
		"calls itself":                                  fill + "insert into a values (1); call mend();",
		"inside an expression, since it changes tables": "insert into b select noted(id) from src;",
		"a loop over an array":                          fill + "foreach n in array '{1}' loop insert into a values (n); end loop;",
	} {
		t.Run(reason, func(t *testing.T) {
			noted := "create function noted(n bigint) returns bigint language plpgsql as $$ begin insert into a values (n); return n; end $$;"
			got := calling("call mend()", noted+plpgsql("mend()", "r record; n bigint;", body), "postgresql").compile(t)
			got.disabled("a", reason)
			got.disabled("b", reason)
			got.enabled("c")
		})
	}
}

func TestAStatementOfARoutineThatIsNotTranslatedSparesItsOtherTables(t *testing.T) {
	for name, body := range map[string]string{
		"statement": "insert into a select id, pg_size_pretty(id) from src;",
		"variable":  "v := pg_size_pretty(1); insert into a values (1, v);",
		"condition": "if pg_size_pretty(1) = 'x' then insert into a values (1); end if;",
	} {
		t.Run(name, func(t *testing.T) {
			got := calling("call mend()", plpgsql("mend()", "v text;", body+"insert into b select * from src;"), "postgresql").compile(t)
			got.disabled("a", "in the routine mend, the function pg_size_pretty")
			got.enabled("b")
		})
	}
}

func TestABranchOnConstantsIsChosenWhenGenerating(t *testing.T) {
	body := "if p_mode = 'full' and 2 > 1 then insert into a select * from src; else insert into a select id, pg_size_pretty(id) from src; end if;"
	definitions := plpgsql("mend(p_mode text default 'full')", "", body)
	calling("call mend()", definitions, "postgresql").compile(t).enabled("a")
	calling("call mend(p_mode => 'delta')", definitions, "postgresql").compile(t).disabled("a", "pg_size_pretty")
}

func TestCallsThatCannotBeFollowed(t *testing.T) {
	const mend = "create procedure mend() begin insert into a select * from src; end;"
	for reason, c := range map[string]struct{ text, definitions, dialect string }{
		"it calls mend, which nothing defines":  {"insert into a values (1, 'x'); call mend()", "", "mysql"},
		"no definition of mend takes":           {"call mend(1)", mend, "mysql"},
		"Kettle cuts its block or its routine":  {"do $$ begin insert into a values (1); end $$", "", "postgresql"},
		"Kettle asks its SELECT INTO for rows":  {"select max(id) into @n from src; insert into a (id) values (@n)", "", "mysql"},
		"which the script has not set":          {"call mend()", "create procedure mend() insert into a (id) values (@n);", "mysql"},
		"a transaction that is not committed":   {"start transaction; call mend()", mend, "mysql"},
		"may be in the schema etl or in dbo":    {"exec etl.mend", "create procedure etl.mend as insert a select * from src", "sqlserver"},
		"writes the global temporary table TMP": {"call mend()", "create global temporary table tmp (id number);\ncreate procedure mend is begin insert into tmp values (1); insert into a (id) select id from tmp; end;", "oracle"},
		"may go on after the last row": {"call mend()", `create procedure mend() begin declare n, done int default 0; declare c cursor for select id from src;
			declare continue handler for not found set done = 1; open c; loop fetch c into n; insert into a (id) values (n); end loop; end;`, "mysql"},
	} {
		t.Run(reason, func(t *testing.T) { calling(c.text, c.definitions, c.dialect).compile(t).disabled("a", reason) })
	}
}

func TestARoutineOfALargeDumpKeepsItsRows(t *testing.T) {
	rows := strings.Repeat("INSERT INTO src VALUES (1, 'a row of the dump');\n", 6000)
	definitions := "\n" + rows + plpgsql("mend()", "", "\ninsert into a values (1, 'one');\ninsert into a values (2, 'two');\n") + "\n" + rows
	calling("call mend()", definitions, "postgresql").compile(t).holds("gold__a.sql", "'one'", "'two'")
}

func TestASecretInARoutineReachesNoModel(t *testing.T) {
	for _, text := range []string{"[redacted]", "host=crm password=Hunter2x9"} {
		got := calling("call mend()", plpgsql("mend()", "", "insert into a values (1, '"+text+"');"), "postgresql").compile(t)
		if got.disabled("a", "may hold a secret"); strings.Contains(got.text("gold__a.sql"), "Hunter2x9") {
			t.Error("the password is in the model")
		}
	}
}

func TestUsualSpellingsOfRoutinesAreTranslated(t *testing.T) {
	const copyRow = "insert into a values (v_id, v_name);"
	cursor := func(loop string) string {
		return `create definer=root@localhost procedure mend() modifies sql data begin declare done bool default false; declare v_id int;
			declare v_name varchar(20); declare c cursor for select id, name from src; ` + loop + " end;"
	}
	const continues = "declare continue handler for not found set done = true; open c; "
	for name, c := range map[string]struct{ text, definitions, dialect string }{
		"exit handler": {"call mend", cursor("declare exit handler for not found begin end; open c; loop fetch c into v_id, v_name; " + copyRow + " end loop;"), "mysql"},
		"while not done": {"{call mend()}", cursor(continues + "l: while not done do fetch next from c into v_id, v_name; if done then leave l; end if; " +
			"if v_name is null then iterate l; end if; " + copyRow + " end while l; close c;"), "mysql"},
		"done is reset": {"call mend()", cursor(continues + "l: loop fetch c into v_id, v_name; if done then close c; leave l; end if; " +
			"select name into v_name from b where id = v_id limit 1; set done = false; " + copyRow + " end loop;"), "mysql"},
		"temporary table of a query": {"call mend(3)", `create procedure mend(in n int unsigned) begin drop temporary table if exists t;
			create temporary table if not exists t engine = memory as select * from src where id > n; alter table t add index (id);
			select count(*) into @n from t; if @n > 0 then insert into a select * from t limit n; elseif n = 3 then delete from a; end if; drop table t; end;`, "mysql"},
		"function of a FROM": {"select * from public.mend('2024-01-01', 2.5)", `create or replace function public.mend(p_day date, p_least numeric) returns integer
			security definer set search_path = public, pg_temp as $function$ declare n integer; begin delete from a where p_day < current_date;
			insert into a select * from src where id >= p_least; get diagnostics n := row_count; raise notice '%', n; return n; end; $function$ language plpgsql volatile;`, "postgresql"},
		"variable like a secret": {"call mend()", "create procedure mend() begin declare password int; set password = length('abc'); insert into a (id) values (password); end;", "mysql"},
		"statements in SQL":      {"call mend(1)", "create procedure mend(n int) language sql as $$ truncate a; insert into a select * from src where id > n $$;", "postgresql"},
		"bound cursor": {"call mend()", plpgsql("mend()", "c cursor (least_id int) for select * from src where id > least_id; r src%rowtype;",
			"for x in c(2) loop update a set name = x.name where id = x.id; end loop; open c(1); fetch c into r; "+
				"while found loop insert into a values (r.id, r.name) ; fetch c into r; end loop; close c;"), "postgresql"},
		"temporary table with a key": {"call mend()", plpgsql("mend()", "", `drop table if exists t; create temp table t (id bigint primary key, name text);
			insert into t select * from src; analyze t; perform 1 from t where id > 2; if not found then return; end if; commit;
			insert into a select * from t; drop table t;`), "postgresql"},
	} {
		t.Run(name, func(t *testing.T) { calling(c.text, c.definitions, c.dialect).compile(t).enabled("a") })
	}
}

func TestRunsDoNotSeeEachOtherThroughAViewOrAFunction(t *testing.T) {
	const definitions = "create view highest as select max(id) as id from a; create view top as select id from highest;" +
		"create function last_id() returns bigint as 'select max(id) from a' language sql;"
	for _, value := range []string{"(select id from top)", "last_id()"} {
		for _, body := range []string{"insert into a select " + value + " + r.id;", "n := " + value + "; insert into a values (n + r.id);"} {
			loop := plpgsql("mend()", "r record; n bigint;", "for r in select * from src order by id loop "+body+" end loop;")
			calling("call mend()", definitions+loop, "postgresql").compile(t).disabled("a")
		}
		for _, script := range []string{"insert into a select " + value + " + 1", "insert into b select " + value + "; insert into a values (1)"} {
			each := k.Node{Name: "each", Type: "ExecSQL"}.With("connection", "db").With("execute_each_row", "Y").With("sql", script)
			fixture{kettle: map[string]string{"1.ktr": k.Transformation(readSource, each)}, files: map[string]string{"db.sql": ddl + definitions}}.
				compile(t).disabled("a")
		}
	}
	loop := plpgsql("mend()", "r record;", "for r in select * from src order by id loop insert into b select (select id from top) + r.id; end loop;")
	calling("call mend()", definitions+loop, "postgresql").compile(t).enabled("b")
}

func TestACallThatMayFindAnotherDefinitionIsAGap(t *testing.T) {
	storing := func(value string) string { return plpgsql("mend()", "", "insert into a values ("+value+");") }
	define := func(name, value string) k.Node { return statements(name, storing(value)).With("sendOneStatement", "T") }
	call := statements("call", "call mend()")
	ifRows := k.Node{Name: "rows", Type: "EVAL_TABLE_CONTENT"}.With("connection", "db").With("tablename", "src").
		With("success_condition", "rows_count_greater").With("limit", "0")
	for name, c := range map[string]struct {
		job     string
		isKnown bool
	}{
		"before":           {k.Job(define("one", "2"), call), true},
		"the same, after":  {k.Job(call, define("one", "1")), true},
		"before and after": {k.Job(define("one", "2"), call, define("two", "3")), true},
		"after":            {k.Job(call, define("one", "2")), false},
		"on a branch":      {k.Job(ifRows, define("one", "2"), call), false},
	} {
		t.Run(name, func(t *testing.T) {
			got := fixture{kettle: map[string]string{"x.kjb": c.job}, files: map[string]string{"db.sql": ddl + storing("1")}}.compile(t)
			if c.isKnown {
				got.enabled("a")
			} else {
				got.disabled("a", "G321")
			}
		})
	}
}
