package table

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Orphans gives the values of a foreign key that the version's write brings in, and that no row of the parent has.
// It reports false where the columns are not known well enough to be compared.
func (t Target) Orphans(key ir.ForeignKey, parent *ir.Version) (ir.Stream, bool) {
	write, to := t.Version.Write, key.To
	if to == nil {
		to = parent.Schema.Key
	}
	if len(to) != len(key.Columns) || !t.Version.Previous.Schema.Closed {
		return ir.Stream{}, false
	}
	var written ir.Stream
	for _, column := range write.Columns {
		written.Fields = append(written.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	orphans := ir.Stream{Rows: write.Rows}
	var conditions []ir.Expr
	for i, name := range key.Columns {
		referred, _ := parent.Schema.Column(to[i])
		if written.Index(name) < 0 || !referred.Type.Known() {
			return ir.Stream{}, false
		}
		field := written.Fields[written.Index(name)]
		if _, fits := ir.Common(field.Column.Type, referred.Type); !fits || !field.Column.Type.Known() {
			return ir.Stream{}, false
		}
		orphans.Fields, conditions = append(orphans.Fields, field), append(conditions, ir.IsNotNull(field.Column))
	}
	isIn := func(version *ir.Version, names []string) ir.Expr {
		stored := Target{Version: version}.Stored()
		var same []ir.Expr
		for i, name := range names {
			referred, _ := parent.Schema.Column(to[i])
			collated := func(value ir.Expr) ir.Expr { return t.Values.Collated(value, referred, t.Connection) }
			same = append(same, ir.Eq(collated(stored.Fields[stored.Index(name)].Column), collated(orphans.Fields[i].Column)))
		}
		return &ir.Subquery{Kind: ir.Exists, Rows: stored.Where(ir.And(same...)).Rows}
	}
	conditions = append(conditions, ir.Not(isIn(parent, to)))
	if write.Effect != ir.Append && write.Effect != ir.Replace {
		// Such a write also holds values that it does not change.
		conditions = append(conditions, ir.Not(isIn(t.Version.Previous, key.Columns)))
	}
	return orphans.Where(ir.And(conditions...)), true
}
