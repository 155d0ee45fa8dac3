package compile_test

import (
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// executing is a step of a type that runs a file beside its own, with the field name as the parameter NAME.
func executing(stepType, file string) k.Node {
	passed := "<parameters><variablemapping>" + k.Tag("variable", "NAME") + k.Tag("field", "name") + "</variablemapping></parameters>"
	return k.Node{Name: "run", Type: stepType, Settings: k.Tag("filename", "${Internal.Entry.Current.Directory}/"+file) + k.Tag("group_size", "1") + passed}
}

func TestRunsThatDependOnEachOtherStayGaps(t *testing.T) {
	const emptying, load = "delete from a where name = '${NAME}'", "insert into a select id, name from b where name = '${NAME}'"
	compile := func(t *testing.T, statements ...string) compiled {
		var entries []k.Node
		for i, text := range statements {
			entry := k.Node{Name: string(rune('p' + i)), Type: "SQL"}
			entries = append(entries, entry.With("connection", "db").With("useVariableSubstitution", "T").With("sql", text))
		}
		return fixture{db: "adopt: [a]", kettle: map[string]string{
			"main.ktr":  k.Transformation(k.Input("names", "select name from src order by id"), executing("JobExecutor", "child.kjb")),
			"child.kjb": k.Job(entries...),
		}}.compile(t)
	}
	compile(t, emptying, load).enabled("a")
	for name, statements := range map[string][]string{
		"a delete after the load":         {load, emptying},
		"the same in one script":          {load + "; " + emptying},
		"a read of the other slices":      {emptying, load, "insert into c select id, name from a"},
		"a read in the same script":       {load + "; insert into c select id, name from a"},
		"a read before the truncate":      {"insert into c select id, name from a", "truncate a", load},
		"an insert of what is missing":    {load + " and id not in (select id from a)"},
		"a delete by the other rows":      {"delete from a where name = '${NAME}' and id < (select max(id) from a)"},
		"an update that counts":           {"update a set id = id + 1 where name = '${NAME}'"},
		"an update of what it looks for":  {"update a set name = '${NAME}' where name < '${NAME}'"},
		"an update after the load":        {emptying, load, "update a set id = 0 where name = '${NAME}'"},
		"a table that each run redefines": {"drop table a; create table a as select id, name from b where name = '${NAME}'"},
	} {
		t.Run(name, func(t *testing.T) { compile(t, statements...).disabled("a", "G503") })
	}
}

func TestExecutorAndItsCallerShareTables(t *testing.T) {
	appends := k.Transformation(k.Input("read", "select id, name from b"), k.Output("write", "a"))
	compile := func(child string, steps ...k.Node) compiled {
		return fixture{kettle: map[string]string{"main.ktr": k.Transformation(steps...), "child.ktr": child}}.compile(t)
	}
	names, run := k.Input("names", "select id, name from src"), executing("TransExecutor", "child.ktr")
	compile(appends, names, run, k.Output("log", "a").After("names")).enabled("a")
	compile(appends, names, run, k.Reload("log", "a").After("names")).disabled("a", "at the same time")
	compile(copying("b", "a"), names, run, k.Output("log", "b").After("names")).disabled("a", "at the same time")
	compile(appends, names, run.With("group_size", "").With("group_time", "500")).disabled("a", "by the time at which they arrive")
	compile(appends, names, run, mystery.After("names"), k.Abort("stop", "no")).disabled("a", "MysteryPlugin")
}

func TestInjectionThatStaysAGap(t *testing.T) {
	compile := func(key, source, field string) compiled {
		mapping := k.Tag("target_step_name", "read") + k.Tag("target_attribute_key", key) + k.Tag("source_step", source) + k.Tag("source_field", field)
		inject := executing("MetaInject", "child.ktr")
		inject.Settings += "<mappings><mapping>" + mapping + "</mapping></mappings>"
		return fixture{kettle: map[string]string{"main.ktr": k.Transformation(k.Input("names", "select name from src"), inject), "child.ktr": copying("b", "a")}}.compile(t)
	}
	compile("LIMIT", "", "5").enabled("a")
	compile("LIMIT", "names", "name").disabled("a", "whose values the file does not spell out")
	compile("COLOUR", "", "red").disabled("a", "it injects COLOUR into the TableInput step")
}
