package survey_test

import (
	"regexp"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/survey"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func TestInitAdoptsTablesWhoseEarlierRowsAreRead(t *testing.T) {
	read := k.Input("read", "select id, name from src")
	onT := func(kind string) k.Node {
		node := k.Upsert("change", "t", "id", "name").With("table", "t").With("update", "Y")
		node.Type = kind
		return node
	}
	script := func(text string) k.Node {
		return k.Node{Name: "sql", Type: "ExecSQL"}.With("connection", "db").With("sql", text)
	}
	for name, c := range map[string]struct {
		first, second []k.Node
		want          string
	}{
		"watermark":       {first: []k.Node{k.Input("read", "select id from src where id > (select max(id) from t)"), k.Output("write", "t")}, want: "t"},
		"upsert":          {first: []k.Node{read, onT("InsertUpdate")}, want: "t"},
		"update":          {first: []k.Node{read, onT("Update")}, want: "t"},
		"delete":          {first: []k.Node{read, onT("Delete")}, want: "t"},
		"dimension":       {first: []k.Node{read, k.Dimension("change", "t", "id", "name")}, want: "t"},
		"other schema":    {first: []k.Node{script("delete from stage.t where id = 1")}, want: "stage.t"},
		"saved first":     {first: []k.Node{script("insert into old select * from t; truncate t")}, want: "t"},
		"lookup, append":  {first: []k.Node{read, k.Output("write", "t")}, second: []k.Node{read, onT("DBLookup")}, want: "t"},
		"only looked up":  {first: []k.Node{read, onT("DBLookup")}},
		"append":          {first: []k.Node{read, k.Output("write", "t")}, second: []k.Node{script("insert into t select * from src")}},
		"reloaded first":  {first: []k.Node{k.Input("read", "select * from src"), k.Reload("write", "t")}, second: []k.Node{read, onT("Update")}},
		"emptied by SQL":  {first: []k.Node{script("delete from t")}, second: []k.Node{read, onT("InsertUpdate")}},
		"reloaded, later": {first: []k.Node{read, onT("DBLookup")}, second: []k.Node{read, k.Reload("write", "t")}, want: "t"},
	} {
		dir := rt.Project(t, rt.Files{
			"etl/job.kjb": k.Job(k.Run("1.ktr"), k.Run("2.ktr")), "etl/1.ktr": k.Transformation(c.first...), "etl/2.ktr": k.Transformation(c.second...),
			config.FileName: "version: 1\npackages: [{name: p, path: etl}]\n",
		})
		input := rt.Load(t, dir, builtin.Rules())
		written := rt.Must(survey.Take(input.Project, input.Config.Packages[0], input.Rules))(t).Configuration()
		if got := regexp.MustCompile(`adopt: \[(.*)\]`).FindSubmatch(written)[1]; string(got) != c.want {
			t.Errorf("%s: adopts %q, want %q", name, got, c.want)
		}
	}
}
