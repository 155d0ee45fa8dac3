// Package plan cuts the linked estate into dbt models: their boundaries, names, materialisations and order, and which
// of them are disabled.
package plan

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Kind is what dbt makes of a planned node.
type Kind uint8

// The kinds of node.
const (
	Silver Kind = iota
	Gold
	// Loader is a load of a table that is not its gold model.
	Loader
	Snapshot
	Test
)

// Materialization is spelled as in dbt.
type Materialization string

// The materialisations of models.
const (
	View  Materialization = "view"
	Table Materialization = "table"
	Load  Materialization = "kettle_load"
)

// Model is one dbt model, snapshot or test.
type Model struct {
	Kind Kind
	// ShortName is its alias in the queries that read it.
	Name, ShortName string
	// Package is its folder, and Packages are those whose tags it carries.
	Package  string
	Packages []string
	// Jobs are those whose runs build it.
	Jobs []string
	// Origin is the step that it is named after.
	Origin  *ir.Origin
	Rows    ir.Relation
	Columns []Column
	// Nodes are the nodes that it prints, children first.
	Nodes []ir.Relation
	Reads map[*ir.Version]Read
	// Parents are the models that it refs, and After the others that it cannot do without.
	// Follows only order a load: they come before it, but a gap of theirs does not reach it.
	Parents, After, Follows []*Model
	Materialized            Materialization
	Schedule

	// Table is what a gold model holds, and Loads are the models that change that, in their order.
	Table      *link.Table
	Alias      string
	SharesName bool
	Loads      []*Model
	// Gold is the model of the table that it holds, loads or snapshots.
	Gold *Model
	// Load is what it stores. Key is that of a merge or a snapshot, and Adopts holds the rows with which its table starts.
	Load   *link.Load
	Effect Effect
	Key    []ir.KeyPart
	Adopts Place
	// Declared is set for a load whose SQL leaves something to its materialisation.
	Declared *Declared
	// Pending are the views of the batches for which it gives receipts.
	Pending []*Model
	// Snapshot is set for the view that feeds one.
	Snapshot *Model
	// Gaps are the reasons why it is disabled. Only Refuse disables any but a gold model.
	Gaps []*diag.Gap

	// Assert is what a test checks.
	Assert *ir.Assert
	// Gates hold the tests of the facts that it relies on, and landed lists the tables that could have such facts.
	Gates  []*Gate
	landed []*link.Table

	// guarded are the loads that a test comes before, and tests those that come before a load.
	guarded, tests []*Model
	// turn is a load's place among all loads, from 1.
	turn int
	// part tells the models of one step apart.
	part string
	// order is the model's place among all, as they were met.
	order int
}

// Column is a column of a model. Value is nil for the placeholder of a model whose columns nothing needs.
type Column struct {
	Name  string
	Value *ir.Column
}

// PlaceholderColumn is the only column of a result of which only the number of rows matters.
const PlaceholderColumn = "one"

// ColumnName is what a field is called in a CTE or a silver model.
func ColumnName(field string) string { return cmp.Or(naming.Words(field), "value") }

// Read says how a model reads one version of a table.
type Read struct {
	// Place holds the rows. With Stored it is where a first build finds them, and is empty if it starts with none.
	Place Place
	// IsLanded is set where Place has the types that a replication tool chose.
	IsLanded bool
	// Stored is set for a gold table that is read as it stands, without a ref.
	Stored *Model
	// NamesColumns is set where that model does not describe them. Columns are then those that are read.
	NamesColumns bool
	Columns      []*ir.Column
}

// Place is a model, or a table of a source.
type Place = project.Place

// Source is a landed table that the project does not declare.
type Source struct {
	Place
	Catalog, Schema, Identifier string
}

// Enabled reports whether the model builds.
func (m *Model) Enabled() bool { return len(m.Gaps) == 0 }

// Steps lists the steps that the model prints.
func (m *Model) Steps() []*ir.Origin {
	var steps []*ir.Origin
	seen := map[*ir.Origin]bool{nil: true}
	for _, rows := range m.Nodes {
		if named, ok := rows.(*ir.Named); ok && !seen[named.Origin] {
			seen[named.Origin] = true
			steps = append(steps, named.Origin)
		}
	}
	if !seen[m.Origin] {
		steps = append(steps, m.Origin)
	}
	return steps
}

// Label is the worst label of the steps in the model and in those that feed it, up to the tables that it reads.
func (m *Model) Label() diag.Label {
	if !m.Enabled() {
		return diag.Gapped
	}
	label := diag.Exact
	for _, last := range append(slices.Clip(m.Loads), m) {
		for model := range last.feeders() {
			for _, step := range model.Steps() {
				label = label.Worse(step.Label())
			}
		}
	}
	return label
}

// feeders returns a model and the silver models that it needs, short of other tables.
func (m *Model) feeders() map[*Model]bool {
	return reach(m, func(model *Model) []*Model {
		return slices.DeleteFunc(slices.Concat(model.Parents, model.After), func(earlier *Model) bool { return earlier.Kind != Silver })
	})
}

// reach returns a model and all that next leads to from it.
func reach(start *Model, next func(*Model) []*Model) map[*Model]bool {
	found := map[*Model]bool{start: true}
	for queue := []*Model{start}; len(queue) > 0; queue = queue[1:] {
		for _, model := range next(queue[0]) {
			if !found[model] {
				found[model] = true
				queue = append(queue, model)
			}
		}
	}
	return found
}
