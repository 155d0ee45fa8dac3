package bind

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// deepestView is how many views may stand on one another.
const deepestView = 32

// tableOrView reads a view by its query. One whose query is not translated is read as a table, from its landed copy.
func (b *Binder) tableOrView(node *syntax.Table) *from {
	if b.Table(node.Schema, node.Name).Schema.Sequence != nil {
		b.Refuse("reading the sequence %s as a table", node.Name)
	}
	if b.View == nil || b.viewDepth >= deepestView {
		return b.scan(node)
	}
	query, names := b.View(node)
	if query == nil {
		return b.scan(node)
	}
	inner := &Binder{Builder: &scalar.Builder{Env: b.Env, Connection: b.Connection}, Table: b.Table, View: b.View, Routines: b.Routines, viewDepth: b.viewDepth + 1}
	result := inner.query(query, place{})
	inner.renameOutputs(result, names)
	if err := inner.Err(); err != nil && diag.AsGap(err).Code.Cause == diag.Unsupported {
		return b.scan(node)
	} else if err != nil {
		b.Fail(err)
	}
	b.scanned = append(b.scanned, inner.scanned...)
	result.Rows = &ir.Named{Input: result.Rows, Name: node.Name, Fields: result.Stream().Fields}
	return b.derived(result, cmp.Or(node.Alias, node.Name), node.Columns)
}
