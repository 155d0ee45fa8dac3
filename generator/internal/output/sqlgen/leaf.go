package sqlgen

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Ref spells a reference to a model, in Jinja.
func Ref(model string) string { return "ref(" + jinja.String(model) + ")" }

// Source spells a reference to a source's table, in Jinja.
func Source(name, table string) string {
	return "source(" + jinja.String(name) + ", " + jinja.String(table) + ")"
}

// Locate spells a reference to a model or a source's table, in Jinja.
func Locate(place plan.Place) string {
	if place.Model != "" {
		return Ref(place.Model)
	}
	return Source(place.Source, place.Table)
}

func modelTable(model *plan.Model) *table {
	t := &table{text: fixedText(jinjaExpr(Ref(model.Name))), name: model.ShortName, exact: true}
	for _, column := range model.Columns {
		t.columns = append(t.columns, output{column.Name, column.Value})
	}
	return t
}

func (p *printer) scan(r *ir.Scan) *block {
	read := p.model.Reads[r.Version]
	t := &table{name: columnName(r.Version.Table.Name.Name)}
	if read.Place.Source == link.IntakeSource {
		t.text = fixedText(jinjaExpr(p.call("kettle_landed", Source(read.Place.Source, read.Place.Table))))
	} else if read.Stored == nil {
		t.text = fixedText(jinjaExpr(Locate(read.Place)))
	} else {
		t.text = fixedText(jinjaExpr(p.stored(read)))
	}
	for _, column := range r.Columns {
		t.columns = append(t.columns, output{naming.Folded(column.Name), column})
	}
	b := reading(t)
	if read.IsLanded {
		p.convertLanded(b, r)
	}
	for _, column := range r.Columns {
		b.rename(column, column.Name)
	}
	if r.As != "" {
		b.from[0].alias = columnName(r.As)
	}
	return b
}

// stored spells a gold table as it stands, in Jinja.
func (p *printer) stored(read plan.Read) string {
	args := []string{jinja.String(read.Stored.Name)}
	if read.Place != (plan.Place{}) {
		args = append(args, "adopts="+Locate(read.Place))
	}
	if read.NamesColumns {
		var columns []string
		for _, column := range read.Columns {
			storage := "none"
			if column.Type.Known() {
				storage = jinja.String(column.Type.String())
			}
			columns = append(columns, jinja.String(naming.Folded(column.Name))+": "+storage)
		}
		args = append(args, "columns={"+strings.Join(columns, ", ")+"}")
	}
	return p.call("kettle_stored", args...)
}

// Constant spells a column's default, and is empty unless that is a constant.
func Constant(value ir.Expr) string {
	if constant, ok := ir.AsLiteral(value); ok {
		return asTemplate(literal(constant).text)
	}
	return ""
}

func (p *printer) values(r *ir.Values) *block {
	if len(r.Rows) > 1 {
		return reading(p.valuesTable(r))
	}
	b := newBlock()
	for i, column := range r.Columns {
		var value ir.Expr = ir.Null(column.Type)
		if len(r.Rows) == 1 {
			value = ir.CastTo(r.Rows[0][i], column.Type)
		}
		if p.plan.Needs(r, column) {
			b.bind(ir.Binding{Column: column, Value: value})
		}
	}
	if len(r.Rows) == 0 {
		b.where, b.title = []ir.Expr{ir.Bool(false)}, "no_rows"
	}
	return b
}

// valuesTable casts the first row only: the engines give a column the widest type in it.
func (p *printer) valuesTable(r *ir.Values) *table {
	t := &table{name: "listed", namesColumns: true, correlated: p.isCorrelated(r)}
	names := naming.Taken{}
	var positions []int
	for i, column := range r.Columns {
		if p.plan.Needs(r, column) {
			positions, t.columns = append(positions, i), append(t.columns, output{names.Claim(columnName(column.Name)), column})
		}
	}
	if len(positions) == 0 {
		t.columns = []output{{name: placeholderName}}
	}
	t.text = func(outer *scope) string {
		s := &scope{printer: p, block: newBlock(), outer: outer}
		lines := make([]string, len(r.Rows))
		for n, row := range r.Rows {
			cells := slices.Repeat([]string{"1"}, len(t.columns))
			for cell, i := range positions {
				switch {
				case n == 0:
					cells[cell] = s.expr(ir.CastTo(row[i], r.Columns[i].Type)).text
				case ir.IsNullLiteral(row[i]):
					cells[cell] = "null"
				default:
					cells[cell] = s.expr(row[i]).text
				}
			}
			lines[n] = "(" + strings.Join(cells, ", ") + ")"
		}
		return bracket("values\n" + strings.Join(lines, ",\n"))
	}
	return t
}

func (p *printer) series(r *ir.Series) *block {
	b := reading(&table{name: "series", columns: []output{{"n", r.Column}}, text: func(*scope) string {
		return (&scope{printer: p, block: newBlock()}).macro(intrinsic.Series.CallAs(ir.Type{}, r.Count))
	}})
	b.rename(r.Column, r.Column.Name)
	return b
}
