package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/infer"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Inventory lists every table that a project knows: those that its steps use, then those that only its DDL describes.
// It also gives the pipeline of the steps.
func Inventory(input compile.Input) (*Pipeline, []*Table, error) {
	source, err := compile.Open(input)
	if err != nil {
		return nil, nil, err
	}
	defer source.Close()
	result, err := source.Lower(nil)
	if err != nil {
		return nil, nil, err
	}
	p := Of(result)
	tables := slices.Clone(p.Tables)
	for _, name := range slices.Sorted(maps.Keys(input.Config.Connections)) {
		settings := input.Config.Connections[name]
		connection := &ir.Connection{Name: name, Dialect: cmp.Or(settings.Dialect, p.dialectOf(name)), Collation: settings.Collation}
		for _, described := range source.Types.Tables(connection) {
			table := Unknown(ir.TableName{Connection: name, Schema: described.Schema, Name: described.Name}, nil)
			table.Connection = connection
			table.Last.Schema, table.Schemas = &described.Definition, []string{described.Schema, settings.Schema}
			if !slices.ContainsFunc(tables, func(other *Table) bool {
				return strings.EqualFold(other.Name.Connection, name) && Match([]*Table{other}, ir.TableName{Schema: described.Schema, Name: described.Name}, false) != nil
			}) {
				tables = append(tables, table)
			}
		}
	}
	return p, tables, nil
}

func (p *Pipeline) dialectOf(connection string) ir.Dialect {
	for _, file := range p.Files {
		if defined := file.Kettle.Connection(connection); defined != nil {
			return defined.Dialect
		}
	}
	return ir.Generic
}

// AssumedKey is the key under which Resolving looks for what is assumed of a table: its bare name, after a dot so that it is never empty.
func AssumedKey(name ir.TableName) string { return "." + strings.ToLower(name.Name) }

// Resolving finds tables among some known ones, and gives the others their assumed columns.
func Resolving(known []*Table, assumed infer.Assumptions) Resolver {
	return func(name ir.TableName, written bool) *Table {
		if name.Name == ThisModel {
			name.Name = ""
		}
		found := Match(known, name, written)
		if found == nil {
			name = FromModel(name)
			found = Unknown(name, nil)
		}
		if first := found.Last.First(); len(first.Schema.Columns) == 0 {
			found = new(*found)
			found.Last = &ir.Version{Schema: new(assumed[AssumedKey(found.Name)].Extend(ir.Schema{}, found.Name))}
		}
		return found
	}
}

// ColumnsRead lists the columns that translated steps have read, by the ids of their tables.
func (p *Pipeline) ColumnsRead() map[string][]*ir.Column {
	var built []ir.Relation
	for _, step := range p.Steps {
		built = append(built, step.Built()...)
	}
	read := map[string][]*ir.Column{}
	for _, rows := range ir.PostOrder(nil, built...) {
		if scan, ok := rows.(*ir.Scan); ok {
			id := p.TableOf(scan.Version).ID
			read[id] = append(read[id], scan.Columns...)
		}
	}
	return read
}
