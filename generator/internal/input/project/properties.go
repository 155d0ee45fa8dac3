package project

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// properties is what matters of a YAML file beside the models.
type properties struct {
	Sources []struct {
		resource `yaml:",inline"`
		Database string `yaml:"database"`
		Schema   string `yaml:"schema"`
		Tables   []struct {
			resource   `yaml:",inline"`
			Identifier string `yaml:"identifier"`
		} `yaml:"tables"`
	} `yaml:"sources"`
	Models []struct {
		resource `yaml:",inline"`
		Versions []any `yaml:"versions"`
	} `yaml:"models"`
	Snapshots []struct {
		resource `yaml:",inline"`
		Relation yaml.Node `yaml:"relation"`
	} `yaml:"snapshots"`
	Seeds []resource `yaml:"seeds"`
}

type resource struct {
	Name   string `yaml:"name"`
	Config struct {
		Enabled string `yaml:"enabled"`
		// ColumnTypes is a seed's.
		ColumnTypes map[string]string `yaml:"column_types"`
	} `yaml:"config"`
	Columns []Column `yaml:"columns"`
}

func (l *loader) enabled(r resource) toggle { return toggleOf(l.settings.render(r.Config.Enabled)) }

var companionMacro = regexp.MustCompile(`\bkettle_\w+`)

// readProperties records a file's sources and configs, and returns what it defines: snapshots, and models with versions.
func (l *loader) readProperties(file, text string) []node {
	var p properties
	if problem := decodeYAML(file, text, &p); problem != nil {
		l.problems = append(l.problems, problem)
		return nil
	}
	l.addSources(p)
	// The entry of an ejected model names companion macros in its hooks and tests.
	for _, name := range companionMacro.FindAllString(text, -1) {
		l.Mentioned[name] = true
	}
	var nodes []node
	for _, seed := range p.Seeds {
		l.describe(seed)
	}
	for _, model := range p.Models {
		l.describe(model.resource)
		if len(model.Versions) > 0 {
			nodes = append(nodes, node{Model: Model{Name: model.Name, Path: file}})
		}
	}
	for _, snapshot := range p.Snapshots {
		l.describe(snapshot.resource)
		if relation := snapshot.Relation; relation.Value != "" {
			n := node{Model: Model{Name: snapshot.Name, Path: file}}
			n.readCode(code{relation.Value, relation.Line})
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// describe records what a property file says about something that ref() can name.
func (l *loader) describe(r resource) {
	l.inYAML[r.Name] = l.enabled(r)
	var columns []Column
	for _, name := range slices.Sorted(maps.Keys(r.Config.ColumnTypes)) {
		columns = append(columns, Column{name, r.Config.ColumnTypes[name]})
	}
	l.columns[Place{Model: r.Name}] = append(columns, slices.DeleteFunc(r.Columns, func(c Column) bool { return r.Config.ColumnTypes[c.Name] != "" })...)
}

func (l *loader) addSources(p properties) {
	render := l.settings.render
	for _, source := range p.Sources {
		for _, table := range source.Tables {
			if l.enabled(table.resource).or(l.enabled(source.resource)) == off {
				continue
			}
			l.columns[Place{Source: render(source.Name), Table: render(table.Name)}] = table.Columns
			l.Sources = append(l.Sources, Source{
				SourceName: render(source.Name),
				TableName:  render(table.Name),
				Catalog:    render(source.Database),
				Schema:     render(cmp.Or(source.Schema, source.Name)),
				Identifier: render(cmp.Or(table.Identifier, table.Name)),
			})
		}
	}
}

var yamlError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(.*)`)

func decodeYAML(file, text string, target any) *diag.Problem {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err == nil && !document.IsZero() {
		keepLastOfRepeatedKeys(&document)
		err = document.Decode(target)
	}
	if err == nil {
		return nil
	}
	message := err.Error()
	mismatch, isMismatch := errors.AsType[*yaml.TypeError](err)
	if isMismatch {
		message = mismatch.Errors[0]
	}
	parts := yamlError.FindStringSubmatch(message)
	line, _ := strconv.Atoi(parts[1])
	at := diag.Position{File: file, Line: line}
	if isMismatch {
		return diag.Problemf(at, "the value is not of the kind that dbt expects here")
	}
	return diag.Problemf(at, "not valid YAML: %s", parts[2])
}

// keepLastOfRepeatedKeys reads repeated keys as dbt does; the library would refuse them.
func keepLastOfRepeatedKeys(n *yaml.Node) {
	if n.Kind == yaml.MappingNode {
		last := map[string]*yaml.Node{}
		for pair := range slices.Chunk(n.Content, 2) {
			last[pair[0].Value] = pair[0]
		}
		var kept []*yaml.Node
		for pair := range slices.Chunk(n.Content, 2) {
			if last[pair[0].Value] == pair[0] {
				kept = append(kept, pair...)
			}
		}
		n.Content = kept
	}
	for _, child := range n.Content {
		keepLastOfRepeatedKeys(child)
	}
}
