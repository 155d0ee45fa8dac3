package golden

import (
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
)

const (
	goldenDir = "../../testdata/golden"
	extension = ".txtar"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/golden")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compiled(t *testing.T, inputs fs.FS) *compile.Result {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, inputs))
	must(t, os.WriteFile(filepath.Join(dir, "dbt_project.yml"), []byte("name: golden\n"), 0o644))
	dbt, err := project.Load(dir)
	must(t, err)
	settings, err := config.Load(dir)
	must(t, err)
	result, err := compile.Run(compile.Input{Project: dbt, Config: settings, Rules: builtin.Rules()})
	must(t, err)
	return result
}

// generate compiles a project's inputs, and returns the generated files as one archive.
// Macros are copied, not compiled, so the archive only names them. It leaves out sqlfluff's settings.
func generate(t *testing.T, inputs fs.FS) []byte {
	t.Helper()
	result := compiled(t, inputs)
	var archive txtar.Archive
	for _, name := range slices.Sorted(maps.Keys(result.Files)) {
		if filepath.Base(name) == ".sqlfluff" {
			continue
		}
		if !strings.HasPrefix(name, "macros/") {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: result.Files[name]})
		} else if macro, ok := strings.CutSuffix(filepath.Base(name), ".sql"); ok {
			archive.Comment = append(archive.Comment, macro+"\n"...)
		}
	}
	return txtar.Format(&archive)
}

func compare(t *testing.T, name string, generated []byte) {
	t.Helper()
	file := filepath.Join(goldenDir, filepath.FromSlash(name)+extension)
	if *update {
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(t, os.WriteFile(file, generated, 0o644))
	}
	committed, err := os.ReadFile(file)
	if !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
	}
	if changes := diff.Diff(file, committed, "generated", generated); changes != nil {
		t.Errorf("The files have changed. If that is meant, run make golden, which rewrites them and checks their rows through dbt.\n%s", changes)
	}
}

// wantNoOthers objects to the golden files of a folder that have lost their tests.
func wantNoOthers(t *testing.T, folder string, names []string) {
	t.Helper()
	root := filepath.Join(goldenDir, folder)
	files, err := fs.Glob(os.DirFS(root), "*/*")
	must(t, err)
	for _, file := range files {
		if slices.Contains(names, strings.TrimSuffix(file, extension)) {
			continue
		}
		if *update {
			must(t, os.Remove(filepath.Join(root, file)))
		} else {
			t.Errorf("%s/%s belongs to no test: run make golden", folder, file)
		}
	}
}
