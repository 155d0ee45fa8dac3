// Package eject turns generated files into the user's own.
package eject

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// Folder takes the place of each marked directory.
const Folder = "ejected"

// Files are texts by their paths in the project.
type Files map[string][]byte

// Of picks out the files of some models, and their parts of the shared property files.
func (f Files) Of(models []*plan.Model) (Files, error) {
	names := map[string]bool{}
	for _, model := range models {
		names[model.Name] = true
	}
	picked := Files{}
	var sql []byte
	for name, text := range f {
		if names[strings.TrimSuffix(path.Base(name), path.Ext(name))] {
			picked[name], sql = text, append(sql, text...)
		}
	}
	for name, text := range f {
		if picked[name] != nil || path.Ext(name) != ".yml" || !strings.HasPrefix(path.Base(name), "_") {
			continue
		}
		var document yaml.Node
		if err := yaml.Unmarshal(text, &document); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		root := document.Content[0]
		isPicked := func(model *yaml.Node) bool { return names[under(model, "name").Value] }
		hasModels := keep(root, "models", isPicked) || keep(root, "snapshots", isPicked)
		hasSources := keep(root, "sources", func(source *yaml.Node) bool {
			// What intake lands follows the Kettle files, so it stays generated.
			return under(source, "name").Value != link.IntakeSource && keep(source, "tables", func(table *yaml.Node) bool {
				if !keep(table, "columns", isCommented) {
					drop(table, "columns")
				}
				return bytes.Contains(sql, []byte(sqlgen.Source(under(source, "name").Value, under(table, "name").Value)))
			})
		})
		if hasModels || hasSources {
			var out bytes.Buffer
			encoder := yaml.NewEncoder(&out)
			encoder.SetIndent(2)
			if err := encoder.Encode(&document); err != nil {
				return nil, err
			}
			picked[name] = out.Bytes()
		}
	}
	return picked, nil
}

// isCommented picks the columns of a source that its DDL describes. In a file of the user's, the types of others would
// count as known, though they may be assumed.
func isCommented(column *yaml.Node) bool {
	description := under(column, "description").Value
	return description != "" && description != emit.AssumedType
}

func under(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return &yaml.Node{}
}

func drop(mapping *yaml.Node, key string) {
	if value := slices.Index(mapping.Content, under(mapping, key)); value > 0 {
		mapping.Content = slices.Delete(mapping.Content, value-1, value+1)
	}
}

// keep filters the list under a key, and reports whether anything is left.
func keep(mapping *yaml.Node, key string, wanted func(*yaml.Node) bool) bool {
	list := under(mapping, key)
	list.Content = slices.DeleteFunc(list.Content, func(item *yaml.Node) bool { return !wanted(item) })
	return len(list.Content) > 0
}

// Write puts unmarked copies beside the marked directories, and returns their paths. It writes all of them or none.
func (f Files) Write(dir string, marked []string) (written []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		target, err := freePath(root, ownPath(name, marked))
		if err == nil {
			err = root.MkdirAll(path.Dir(target), 0o755)
		}
		if err == nil {
			written, err = append(written, target), root.WriteFile(target, unmarked(f[name]), 0o644)
		}
		if err != nil {
			for _, undone := range written {
				err = errors.Join(err, root.Remove(undone))
			}
			return nil, err
		}
	}
	return written, nil
}

func ownPath(name string, marked []string) string {
	for _, folder := range marked {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			return path.Join(path.Dir(folder), Folder, rest)
		}
	}
	return name
}

// freePath numbers a file whose name is taken, unless dbt takes a model's name from it.
func freePath(root *os.Root, name string) (string, error) {
	extension := path.Ext(name)
	for free, n := name, 2; ; free, n = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(name, extension), n, extension), n+1 {
		switch _, err := root.Lstat(free); {
		case errors.Is(err, fs.ErrNotExist):
			return free, nil
		case err != nil:
			return "", err
		case extension == ".sql":
			return "", fmt.Errorf("%s exists already", name)
		}
	}
}

func unmarked(text []byte) []byte {
	if project.IsGenerated(text) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return bytes.TrimLeft(text, "\r\n")
}
