package survey_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func TestFolderVariablesAreProposed(t *testing.T) {
	wait := k.OnFile("wait", "WAIT_FOR_FILE", "${INBOX}/ready.txt").With("maximum_timeout", "0")
	files := rt.Files{
		"d.sql":     table("src") + table("a") + table("b"),
		"night.kjb": k.Job(wait, k.Run("a.ktr"), k.Run("b.ktr")),
		"a.ktr":     reload("src", "a"),
		"b.ktr":     reload("a", "b"),
	}
	got := initialize(t, files)
	got.builds("a b")
	got.says(`INBOX: "/landing/inbox/"  # CHECK`)

	stores := k.Input("read", "select id, '${INBOX}' as name from src").With("variables_active", "Y")
	files["b.ktr"] = k.Transformation(stores, k.Reload("write", "b"))
	if got = initialize(t, files); len(got.Variables) > 0 {
		t.Errorf("a folder that a row stores is guessed:\n%s", got.written)
	}
}

func TestFragmentOfAJobIsLeftOut(t *testing.T) {
	read := k.Input("read", "select id, name from src where id = ${BATCH}").With("variables_active", "Y")
	set := k.Node{Name: "set", Type: "SET_VARIABLES", Settings: "<fields><field><variable_name>BATCH</variable_name><variable_value>1</variable_value></field></fields>"}
	got := initialize(t, rt.Files{
		"d.sql":     table("src") + table("a"),
		"night.kjb": k.Job(set, k.Run("load.ktr")),
		"load.ktr":  reload("src", "a"),
		"redo.ktr":  k.Transformation(read, k.Output("write", "a")),
		"part.kjb":  k.Job(k.Run("part.ktr")),
		"part.ktr":  k.Transformation(read, k.Reload("write", "a")),
	})
	got.lists("entry", got.entries(), "night.kjb")
	got.says("it needs the variable BATCH, which only night.kjb sets, and night.kjb writes a too")
	got.builds("a")
}

func TestArgumentsOfAScriptAreAskedFor(t *testing.T) {
	read := k.Node{Name: "read", Type: "SystemInfo", Settings: "<fields><field><name>name</name><type>command line argument 1</type></field></fields>"}
	files := rt.Files{"d.sql": table("a"), "a.ktr": k.Transformation(read, k.Reload("write", "a"))}

	files["run.sh"] = "pan.sh -file a.ktr -level Basic > out.log 2>&1"
	initialize(t, files).builds("a")

	files["run.sh"] = "pan.sh -file=a.ktr hunter2"
	got := initialize(t, files)
	got.builds("a")
	got.says(`- {file: a.ktr, arguments: ["${A_ARGUMENT_1}"]}`, "with --vars")
	if models := fmt.Sprintf("%s", got.result.Files); strings.Contains(got.written, "hunter2") || !strings.Contains(models, "argument A_ARGUMENT_1 with --vars") {
		t.Error(got.written, models)
	}

	input := rt.Load(t, got.dir, builtin.Rules())
	input.Config.Variables = map[string]string{"A_ARGUMENT_1": "monday"}
	if models := fmt.Sprintf("%s", rt.Must(compile.Run(input))(t).Files); !strings.Contains(models, "'monday'") {
		t.Error(models)
	}
}
