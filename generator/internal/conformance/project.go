package conformance

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/dbttest"
)

// WriteProject gives the project what a user would have: the Kettle files, DDL and a configuration, without the answers.
func WriteProject(p *dbttest.Project, cases []*Case) {
	var packages []any
	ddl, adopted := map[string]string{}, map[string][]string{}
	for _, c := range cases {
		p.Copy(c.folder(), os.DirFS(c.dir))
		for _, withheld := range []string{"case.yml", "expected.json", "data"} {
			p.Remove(c.folder() + "/" + withheld)
		}
		packages = append(packages, map[string]any{
			"name": c.name(), "path": c.folder(), "entry": []string{c.spec.Entry}, "parameters": c.spec.Parameters,
		})
		connection := c.database().connection
		for _, table := range c.tables() {
			ddl[connection] += c.database().createTable(table, c.columns(table))
		}
		adopted[connection] = append(adopted[connection], c.adopted()...)
	}
	connections := map[string]any{}
	for name, statements := range ddl {
		p.Write(name+".sql", statements)
		connections[name] = map[string]any{"schema": p.Raw, "ddl": []string{name + ".sql"}, "adopt": adopted[name]}
	}
	p.WriteYAML("pentaho_sources.yml", map[string]any{"version": 1, "packages": packages, "connections": connections})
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
