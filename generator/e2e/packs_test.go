package e2e

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/conformance"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	"github.com/ekos-gen/ekos-gen/rules"
)

const module = "github.com/ekos-gen/ekos-gen"

// mustExec runs a program in a folder, and returns what it printed.
func mustExec(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

// buildPack makes a module of some files outside the repository, runs its tests, and returns its program.
func buildPack(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, root := t.TempDir(), dbttest.Root(t)
	files["go.sum"] = readFile(t, root+"/go.sum")
	files["go.mod"] = strings.Replace(readFile(t, root+"/go.mod"), module, "example.com/acme", 1) +
		"\nrequire " + module + " v0.0.0\nreplace " + module + " => " + root + "\n"
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	mustExec(t, dir, "go", "test", "-vet=off", ".")
	mustExec(t, dir, "go", "build", "-o", "pack", ".")
	return filepath.Join(dir, "pack")
}

func skipOnTrino(t *testing.T) {
	t.Helper()
	if dbttest.OnTrino() {
		t.Skip("does not depend on the engine")
	}
}

func TestTheGuidesPackWorksFromAnotherModule(t *testing.T) {
	skipOnTrino(t)
	files := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/packs.md"), -1) {
		files[block[1]] = block[2]
	}
	p, program := dbttest.NewProject(t), buildPack(t, files)
	p.Write("db.sql", "create table src (name text); create table dst (name text, mirrored text);")
	p.Write("etl/t.ktr", k.Transformation(k.Input("read", "select name from src"),
		k.Node{Name: "mirror", Type: "AcmeMirror"}.With("field", "name").With("result", "mirrored"), k.Reload("write", "dst")))
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: raw, ddl: [db.sql]}}\n"+
		"packs: [{name: acme, command: '"+program+"', sha256: ["+digestOf(t, program)+"]}]\n")
	p.Generate()
	if model := p.Read("models/silver/pentaho/p/pentaho__p__t__read.sql"); !strings.Contains(model, "{{ kettle_reverse('name') }} as mirrored") {
		t.Errorf("the model is\n%s", model)
	}
}

func digestOf(t *testing.T, name string) string {
	t.Helper()
	return fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(t, name))))
}

func TestTheSameBytesHoweverTheCasesAreCompiled(t *testing.T) {
	skipOnTrino(t)
	cases, _, _ := readCases(t)
	// A pack is sent no stored routine, since its text may hold a secret.
	cases = slices.DeleteFunc(slices.Clone(cases), (*conformance.Case).DefinesRoutines)
	p := dbttest.NewProject(t)
	conformance.WriteProject(p, cases)
	generate := func(t *testing.T, builtIn []rules.Rule, packs ...config.Pack) map[string][]byte {
		dbt, err := project.Load(p.Dir)
		must(t, err)
		settings, err := config.Load(p.Dir)
		must(t, err)
		settings.Packs = packs
		result, err := compile.Run(compile.Input{Project: dbt, Config: settings, Rules: builtIn})
		must(t, err)
		return result.Files
	}
	usual := generate(t, builtin.Rules())
	compare := func(t *testing.T, files map[string][]byte) {
		if len(files) != len(usual) || len(usual) < len(cases) {
			t.Errorf("%d cases give %d files, and %d this way", len(cases), len(usual), len(files))
		}
		differing := slices.DeleteFunc(slices.Sorted(maps.Keys(usual)), func(name string) bool { return string(files[name]) == string(usual[name]) })
		if len(differing) > 0 {
			t.Fatalf("%v differ. The first is\n%s\nand this way\n%s", differing, usual[differing[0]], files[differing[0]])
		}
	}
	t.Run("with the built-in rules in a pack", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "pack")
		mustExec(t, ".", "go", "build", "-o", program, "./testdata/builtinpack")
		compare(t, generate(t, nil, config.Pack{Name: "all", Command: program, Timeout: 60}))
	})
	t.Run("with CRLF", func(t *testing.T) {
		withCRLF(t, p.Dir)
		compare(t, generate(t, builtin.Rules()))
	})
}
