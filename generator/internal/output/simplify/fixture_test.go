package simplify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/simplify"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// model is a single root.
type model struct{ simplify.Root }

func (m *model) Roots() []simplify.Root        { return []simplify.Root{m.Root} }
func (m *model) IsUnavailable(*ir.Column) bool { return false }
func (m *model) IsCorrelated(ir.Relation) bool { return false }

func (m *model) Rewrite(r *ir.Rewriter) {
	m.Rows, m.Columns = r.Rows(m.Rows), slices.Clone(m.Columns)
	for i, column := range m.Columns {
		m.Columns[i] = r.Column(column)
	}
}

// facts holds of every table, each as its kind and its column.
type facts []string

func (f facts) Holds(_ *ir.Version, asked fact.Fact) bool {
	return slices.Contains(f, string(asked.Kind)+" "+asked.Columns[0])
}

func (f facts) Keys(*ir.Version) (keys [][]string) {
	for _, held := range f {
		if column, ok := strings.CutPrefix(held, "unique "); ok {
			keys = append(keys, []string{column})
		}
	}
	return keys
}

// orders is a scan of a table with the key id, the unique code that may be null, and columns of which nothing is known.
type orders struct {
	ir.Stream
	id, code, customer, note, ratio *ir.Column
}

func scanOrders() orders {
	scan := (&ir.Version{Table: &ir.Table{Name: ir.TableName{Name: "orders"}}, Schema: &ir.Schema{
		Closed: true, Key: []string{"id"}, Unique: [][]string{{"code"}},
		Columns: []ir.TableColumn{
			{Name: "id", Type: ir.Int.Type().WithNotNull(true)},
			{Name: "code", Type: ir.Varchar.Type()},
			{Name: "customer", Type: ir.Int.Type()},
			{Name: "note", Type: ir.Varchar.Type()},
			{Name: "ratio", Type: ir.Double.Type()},
		},
	}}).Scan()
	c := scan.Columns
	return orders{ir.Stream{Rows: scan}, c[0], c[1], c[2], c[3], c[4]}
}

// joinedTo pairs the rows with other orders on one column of each, and returns those.
func (o *orders) joinedTo(kind ir.JoinKind, op ir.Op, own *ir.Column, theirs func(orders) *ir.Column) orders {
	other := scanOrders()
	_, fresh := other.Optional("other", other.id, other.code, other.customer, other.note)
	alias := &ir.Alias{Input: other.Rows}
	for _, column := range []*ir.Column{other.id, other.code, other.customer, other.note} {
		alias.From, alias.Columns = append(alias.From, column), append(alias.Columns, fresh[column])
	}
	o.Rows = &ir.Join{Kind: kind, Left: o.Rows, Right: alias, On: ir.Compare(op, own, fresh[theirs(other)])}
	return orders{id: fresh[other.id], code: fresh[other.code], customer: fresh[other.customer], note: fresh[other.note]}
}

// simplified gives the value of a column that is computed on some rows, and the facts that it relies on.
func simplified(t *testing.T, rows ir.Stream, value ir.Expr, known facts) (spelled string, relied facts) {
	t.Helper()
	rows, column := rows.Compute("result", value)
	m := &model{simplify.Root{Rows: rows.Rows, Columns: []*ir.Column{column}}}
	for _, reliance := range simplify.Run(m, known) {
		relied = append(relied, string(reliance.Kind)+" "+reliance.Columns[0])
	}
	if err := intrinsic.Validate(m.Rows, m.Columns...); err != nil {
		t.Fatal(err)
	}
	if extend, ok := m.Rows.(*ir.Extend); ok {
		return ir.DumpExpr(extend.Bindings[len(extend.Bindings)-1].Value), relied
	}
	return ir.DumpExpr(m.Columns[0]), relied
}
