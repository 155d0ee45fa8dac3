package conformance

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
)

// Inputs returns what a user would have, by path: the Kettle files, DDL and a configuration, without the answers.
// The cases are those of one of the Projects, and their source tables land in the schema.
func Inputs(cases []*Case, schema string) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	var packages []any
	ddl, adopted := map[string]string{}, map[string][]string{}
	for _, c := range cases {
		if err := c.addKettleFiles(files); err != nil {
			return nil, err
		}
		packages = append(packages, map[string]any{
			"name": c.name(), "path": c.folder(), "entry": []string{c.spec.Entry}, "parameters": c.spec.Parameters,
		})
		connection := c.database().connection
		for _, table := range c.tables() {
			if !c.WithoutSourceDDL || c.spec.Sources[table] == nil {
				ddl[connection] += c.database().createTable(table, c.columns(table))
			}
		}
		for _, definition := range c.spec.Definitions {
			ddl[connection] += c.database().delimited(definition)
		}
		adopted[connection] = append(adopted[connection], c.adopted()...)
	}
	shared := cases[0].spec.Settings
	connections := map[string]any{}
	for name, statements := range ddl {
		files[name+".sql"] = &fstest.MapFile{Data: []byte(statements)}
		connections[name] = map[string]any{"schema": schema, "ddl": []string{name + ".sql"}, "adopt": adopted[name], "collation": shared.Collation}
	}
	config, err := yaml.Marshal(map[string]any{
		"version": 1, "packages": packages, "connections": connections,
		"kettle": map[string]string{"time_zone": shared.TimeZone, "charset": shared.Charset},
	})
	files["pentaho_sources.yml"] = &fstest.MapFile{Data: config}
	return files, err
}

// WriteProject gives the project the cases' Inputs.
func WriteProject(p *dbttest.Project, cases []*Case) {
	files, err := Inputs(cases, p.Raw)
	p.Must(err)
	p.Copy(".", files)
}

func (c *Case) addKettleFiles(files fstest.MapFS) error {
	folder := os.DirFS(c.dir)
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		if err != nil || entry.IsDir() || slices.Contains([]string{"case.yml", "expected.json", "data"}, top) {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[c.folder()+"/"+name] = &fstest.MapFile{Data: content}
		return err
	})
}

// Projects groups the cases that can share a project, since they have the same settings.
func Projects(cases []*Case) [][]*Case {
	var groups [][]*Case
	for _, c := range cases {
		if i := slices.IndexFunc(groups, func(g []*Case) bool { return g[0].spec.Settings == c.spec.Settings }); i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []*Case{c})
		}
	}
	return groups
}

func (c *Case) folder() string { return "etl/" + c.name() }

// loads returns the statements that land a run's source rows.
func (c *Case) loads(schema string, number int) []string {
	rows := c.spec.Runs[number].Rows
	tables := sortedKeys(rows)
	if number == 0 {
		tables = slices.DeleteFunc(c.tables(), func(table string) bool {
			return c.spec.Sources[table] == nil && !slices.Contains(c.adopted(), table)
		})
	}
	var statements []string
	for _, table := range tables {
		statements = append(statements, c.database().landTable(schema+"."+table, c.columns(table), rows[table]))
	}
	return statements
}

// deliverFiles puts a run's data files in place for ekos-gen intake. It returns intake's complaint, if any.
func (c *Case) deliverFiles(p *dbttest.Project, number int) []failure {
	if !slices.ContainsFunc(c.spec.Runs, func(r run) bool { return r.Files != nil }) {
		return nil
	}
	for target, source := range c.spec.Runs[number].Files {
		if source == nil {
			p.Remove(c.folder() + "/" + target)
			continue
		}
		content, err := os.ReadFile(filepath.Join(c.dir, "data", *source))
		if err != nil {
			return []failure{{message: err.Error(), faulty: true}}
		}
		p.Write(c.folder()+"/"+target, string(content))
	}
	const refused = 1
	if out := p.Generator("intake", "--package", c.name()); out.ExitCode != 0 {
		return []failure{{message: fmt.Sprintf("intake exited with %d: %s", out.ExitCode, out.Text), faulty: out.ExitCode != refused}}
	}
	return nil
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
