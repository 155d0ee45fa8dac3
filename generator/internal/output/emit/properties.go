package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// AssumedType describes a column of a source whose type nothing declares.
const AssumedType = "The type is assumed."

// properties is one of dbt's YAML files. dbt renders its texts as Jinja.
type properties struct {
	Version   int      `yaml:"version"`
	Sources   []source `yaml:"sources,omitempty"`
	Models    []node   `yaml:"models,omitempty"`
	Snapshots []node   `yaml:"snapshots,omitempty"`
}

type source struct {
	Name     string        `yaml:"name"`
	Database string        `yaml:"database,omitempty"`
	Schema   string        `yaml:"schema"`
	Tables   []sourceTable `yaml:"tables"`
}

type sourceTable struct {
	Name        string   `yaml:"name"`
	Identifier  string   `yaml:"identifier,omitempty"`
	Description string   `yaml:"description,omitempty"`
	Columns     []column `yaml:"columns,omitempty"`
}

type node struct {
	Name        string     `yaml:"name"`
	Description string     `yaml:"description"`
	Config      nodeConfig `yaml:"config"`
	Tests       []any      `yaml:"data_tests,omitempty"`
	Columns     []column   `yaml:"columns,omitempty"`
}

type nodeConfig struct {
	Materialized string   `yaml:"materialized,omitempty"`
	Schema       string   `yaml:"schema,omitempty"`
	Alias        string   `yaml:"alias,omitempty"`
	Tags         []string `yaml:"tags,omitempty,flow"`
	PreHook      string   `yaml:"pre_hook,omitempty"`
	PostHook     string   `yaml:"post_hook,omitempty"`
	Meta         meta     `yaml:"meta"`
}

type meta struct {
	Origin      origin      `yaml:"origin,omitempty"`
	Label       diag.Label  `yaml:"label,omitempty"`
	Codes       []string    `yaml:"codes,omitempty,flow"`
	Bookkeeping bookkeeping `yaml:",inline"`
}

// origin leaves out the line, which changes whenever an earlier step is edited.
type origin struct {
	Package string `yaml:"package"`
	File    string `yaml:"file"`
	Step    string `yaml:"step"`
}

type column struct {
	Name        string       `yaml:"name"`
	DataType    string       `yaml:"data_type,omitempty"`
	Quote       bool         `yaml:"quote,omitempty"`
	Description string       `yaml:"description,omitempty"`
	Tests       []any        `yaml:"data_tests,omitempty,flow"`
	Config      columnConfig `yaml:"config,omitempty,flow"`
}

type columnConfig struct {
	// Tags are those of the column's tests.
	Tags []string `yaml:"tags,omitempty"`
}

func (e *emitter) file(name string) *properties {
	if e.properties[name] == nil {
		e.properties[name] = &properties{Version: 2}
	}
	return e.properties[name]
}

func (e *emitter) describe(model *plan.Model) {
	if model.Kind == plan.Test {
		return
	}
	described := node{Name: model.Name, Description: prose(e.description(model)...)}
	if model.Kind != plan.Snapshot {
		described.Config = e.placement(model)
	}
	described.Config.Meta = metaOf(model)
	described.Config.Meta.Bookkeeping = e.bookkeepingOf(model)
	for _, c := range model.TableColumns() {
		listed := column{Name: jinja.Text(c.Name), Quote: naming.Quote(c.Name) != c.Name}
		if c.Value != nil && c.Value.Type.Known() && c.Value.Type.Base != ir.Array {
			listed.DataType = c.Value.Type.String()
		}
		// A silver model's SQL says all that there is to say of its columns.
		if model.Kind != plan.Silver {
			described.Columns = append(described.Columns, listed)
		}
	}
	if model.Kind == plan.Gold {
		e.describeColumns(model, described.Columns)
		e.testKeys(model, &described)
	}
	if model.Kind == plan.Snapshot {
		file := e.file(path.Join(e.folder(model), "_snapshots.yml"))
		file.Snapshots = append(file.Snapshots, described)
	} else {
		file := e.file(path.Join(e.folder(model), "_models.yml"))
		file.Models = append(file.Models, described)
	}
}

func metaOf(model *plan.Model) meta {
	m := meta{Origin: origin{model.Origin.Package, jinja.Text(model.Origin.At.File), jinja.Text(model.Origin.Step)}, Label: model.Label()}
	for _, step := range model.Steps() {
		for _, code := range step.Notes.Codes() {
			m.Codes = append(m.Codes, code.ID)
		}
	}
	slices.Sort(m.Codes)
	m.Codes = slices.Compact(m.Codes)
	return m
}

func (e *emitter) declareSources() {
	columns, comments := map[plan.Place][]column{}, map[plan.Place]string{}
	for _, input := range e.plan.Inputs() {
		comments[input.Place] = prose(input.Table.Comments.Table)
		for _, c := range input.Columns {
			listed := column{Name: jinja.Text(c.Name), DataType: plan.LandedType(c), Quote: naming.Quote(c.Name) != c.Name}
			if listed.Description = prose(input.Table.Comments.Of(c.Name)); listed.DataType != "" && input.IsAssumed(c) {
				listed.Description = AssumedType
			}
			columns[input.Place] = append(columns[input.Place], listed)
		}
	}
	for _, landed := range e.plan.Sources {
		file := e.file(path.Join(e.project.ModelPath, e.layers.Silver.Folder, markedFolder, "_sources.yml"))
		if len(file.Sources) == 0 || file.Sources[len(file.Sources)-1].Name != landed.Source {
			file.Sources = append(file.Sources, source{Name: landed.Source, Database: landed.Catalog, Schema: landed.Schema})
		}
		table := sourceTable{Name: landed.Table, Description: comments[landed.Place], Columns: columns[landed.Place]}
		if landed.Identifier != landed.Table {
			table.Identifier = jinja.Text(landed.Identifier)
		}
		last := &file.Sources[len(file.Sources)-1]
		last.Tables = append(last.Tables, table)
	}
}

func (e *emitter) writeProperties() error {
	for name, file := range e.properties {
		slices.SortFunc(file.Models, func(a, b node) int { return cmp.Compare(a.Name, b.Name) })
		slices.SortFunc(file.Snapshots, func(a, b node) int { return cmp.Compare(a.Name, b.Name) })
		out := bytes.NewBufferString(yamlHeader)
		encoder := yaml.NewEncoder(out)
		encoder.SetIndent(2)
		if err := encoder.Encode(file); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		e.files[name] = out.Bytes()
	}
	return nil
}
