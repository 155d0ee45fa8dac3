package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

var todoLine = regexp.MustCompile(`-- TODO.*\n`)

func TestStubsKeepTheirEffectsAndBuildAsWritten(t *testing.T) {
	read := k.Input("read", "select id, name as label from src order by n")
	keyed := func(kind, table string) k.Node {
		node := k.Upsert("step", table, "id", "name").With("table", table).With("update", "Y")
		node.Type, node.Settings = kind, strings.Replace(node.Settings, "<rename>name<", "<rename>label<", 1)
		return node
	}
	plain, mystery := k.Input("read", "select id, name from src"), k.Node{Name: "mystery", Type: "MysteryPlugin"}
	script := func(text string) k.Node {
		return k.Node{Name: "step", Type: "ExecSQL"}.With("connection", "db").With("sql", text)
	}
	const stored, added = "1:old:kept 9:old:kept", "1:a:new 1:b:new 2:c:new"
	cases := map[string]struct {
		steps []k.Node
		want  string
	}{
		"appended": {[]k.Node{plain, k.Output("step", "appended")}, "1:a:new 1:b:new 1:old:kept 2:c:new 9:old:kept"},
		"reloaded": {[]k.Node{plain, k.Reload("step", "reloaded")}, added},
		"several": {
			[]k.Node{plain, k.Input("more", "select 3 as id, 'd' as name, 0 as extra"), k.Reload("step", "several").After("read", "more")},
			added + " 3:d:new",
		},
		"upserted":  {[]k.Node{read, keyed("InsertUpdate", "upserted")}, "1:b:kept 2:c:new 9:old:kept"},
		"updated":   {[]k.Node{read, keyed("Update", "updated")}, "1:b:kept 9:old:kept"},
		"deleted":   {[]k.Node{read, keyed("Delete", "deleted")}, "9:old:kept"},
		"dimension": {[]k.Node{plain, k.Dimension("step", "dimension", "id", "name")}, stored},
		"hidden":    {[]k.Node{plain, mystery, k.Output("step", "hidden")}, stored},
		"scripted":  {[]k.Node{script("update scripted set name = odd(name)")}, stored},
		"called":    {[]k.Node{script("call mend()")}, stored},
		"queried":   {[]k.Node{k.Input("step", "select odd(id) as id, name from src"), k.Output("write", "queried")}, stored},
		"bare":      {[]k.Node{read, keyed("InsertUpdate", "bare")}, "1:b 2:c"},
	}
	p := dbttest.NewProject(t)
	ddl := "create table src (n bigint primary key, id bigint, name text);"
	var adopted []string
	for table, c := range cases {
		p.Write("etl/"+table+".ktr", k.Transformation(c.steps...))
		if table != "bare" {
			ddl, adopted = ddl+"create table "+table+" (id bigint, name text, note text default 'new');", append(adopted, table)
			p.Load(table, "select cast(id as bigint) as id, cast('old' as varchar) as name, cast('kept' as varchar) as note from (values (1), (9)) as t (id)")
		}
	}
	p.Write("db.sql", ddl)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\n"+
		"connections: {db: {schema: "+p.Raw+", ddl: [db.sql], adopt: ["+strings.Join(adopted, ", ")+"]}}\n")
	p.Load("src", "select * from (values (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'c')) as t (n, id, name)")

	var written string
	for table := range cases {
		args := []string{"override", table + ".ktr", "step"}
		if table == "called" {
			args = append(args, "--writes", "db.called")
		}
		written += mustRun(t, p, args...)
	}
	written += mustRun(t, p, "override", "hidden.ktr", "mystery")
	for _, stub := range stubPath.FindAllStringSubmatch(written, -1) {
		p.Write(stub[1], todoLine.ReplaceAllString(p.Read(stub[1]), ""))
	}
	if out := mustRun(t, p, "generate"); strings.Contains(out, "disabled") {
		t.Fatal(out)
	}
	p.MustDbt("build")
	for table, c := range cases {
		row := "cast(id as varchar) || ':' || name || ':' || note"
		if table == "bare" {
			row = "cast(id as varchar) || ':' || name"
		}
		if got := strings.Join(p.Query("select "+row+" from "+p.Schema+"_gold."+table+" order by 1"), " "); got != c.want {
			t.Errorf("%s holds %s, want %s", table, got, c.want)
		}
	}
}
