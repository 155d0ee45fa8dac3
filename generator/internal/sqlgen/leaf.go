package sqlgen

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/plan"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Ref spells a reference to a model, in Jinja.
func Ref(model string) string { return "ref(" + jinja.String(model) + ")" }

// Source spells a reference to a source's table, in Jinja.
func Source(name, table string) string {
	return "source(" + jinja.String(name) + ", " + jinja.String(table) + ")"
}

func locate(place plan.Place) string {
	if place.Model != "" {
		return jinjaExpr(Ref(place.Model))
	}
	return jinjaExpr(Source(place.Source, place.Table))
}

func modelTable(model *plan.Model) *table {
	// A snapshot also has dbt's own columns.
	t := &table{text: fixedText(jinjaExpr(Ref(model.Name))), name: model.ShortName, exact: model.Kind != plan.Snapshot}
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
	} else if read.Before == nil {
		t.text = fixedText(locate(read.Place))
	} else {
		t.name, t.isCTE = p.stateBefore(r.Version, read), true
		t.text = fixedText(identifier(t.name))
	}
	for _, column := range r.Columns {
		t.columns = append(t.columns, output{naming.Folded(column.Name), column})
	}
	b := reading(t)
	for _, column := range r.Columns {
		b.rename(column, column.Name)
	}
	if r.As != "" {
		b.from[0].alias = columnName(r.As)
	}
	return b
}

// stateBefore names a CTE that holds a table as the run found it.
func (p *printer) stateBefore(version *ir.Version, read plan.Read) string {
	if name, ok := p.statesBefore[version]; ok {
		return name
	}
	condition, stored := "is_incremental()", "this"
	if read.Before != p.model || p.model.Materialized != plan.Incremental {
		stored = p.call("kettle_built", jinja.String(read.Before.Name))
		condition = stored
	}
	first := "select * from " + locate(read.Place)
	if read.Place == (plan.Place{}) {
		nulls := []string{}
		for _, column := range read.Columns {
			nulls = append(nulls, literal(ir.Null(column.Type)).text+" as "+identifier(naming.Folded(column.Name)))
		}
		first = selectList("select", nulls) + "\nwhere false"
	}
	name := p.cteNames.Claim(columnName(version.Table.Name.Name) + "_before")
	p.statesBefore[version] = name
	p.ctes = append(p.ctes, cte{name: name, comments: []string{version.Table.Name.Name + ", as this run found it"}, body: strings.Join([]string{
		jinjaStatement("if " + condition), "select * from " + jinjaExpr(stored), jinjaStatement("else"), first, jinjaStatement("endif"),
	}, "\n")})
	return name
}

func (p *printer) values(r *ir.Values) *block {
	if len(r.Rows) > 1 {
		return reading(p.valuesTable(r))
	}
	b := newBlock()
	b.hint = "row"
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
		b.where, b.hint = []ir.Expr{ir.Bool(false)}, "no_rows"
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
		return bracket(clause("values", strings.Join(lines, ",\n")))
	}
	return t
}

func (p *printer) series(r *ir.Series) *block {
	b := reading(&table{name: "series", columns: []output{{"n", r.Column}}, text: func(*scope) string {
		return (&scope{printer: p, block: newBlock()}).macro(ir.CallMacro("kettle_series", ir.Type{}, r.Count))
	}})
	b.rename(r.Column, r.Column.Name)
	return b
}
