// Package sqlgen prints a planned model as dbt SQL that means the same on Trino and DuckDB.
package sqlgen

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Query is a model's SQL, without its config block.
type Query struct {
	Text string
	// Macros are the companion macros that it calls.
	Macros []string
}

type printer struct {
	plan  *plan.Plan
	model *plan.Model
	// readers counts the nodes of the model that read each node.
	readers map[ir.Relation]int
	// sealed holds a reader of each node that may be asked for again.
	sealed   map[ir.Relation]*block
	ctes     []cte
	cteNames naming.Taken
	macros   map[string]bool
	ranks    ranks
	// step is the step whose nodes are being gathered.
	step *ir.Origin

	// names are those of the model's columns, and coined those among them that the printer has made up.
	names  naming.Taken
	coined map[string]bool
	// stems gives, for the name of an argument, that of the column from which it was made.
	stems      map[string]string
	labels     map[any]string
	labelNames naming.Taken
	// parameters holds the SQL of the calls on one row, by their sketches.
	parameters map[string]string
}

type cte struct {
	name string
	rows ir.Relation
	// folded are the steps before its own whose work it does.
	folded   []*ir.Origin
	origin   *ir.Origin
	comments []string
	body     string
	// isTemplate is set where the body is already the text of a dbt file.
	isTemplate bool
}

// Print gives the SQL of an enabled model or test.
func Print(whole *plan.Plan, model *plan.Model) Query {
	p := newPrinter(whole, model)
	return Query{Text: p.assemble(p.lastSelect()), Macros: slices.Sorted(maps.Keys(p.macros))}
}

// Measure is a plan.Measure.
func Measure(whole *plan.Plan, model *plan.Model) (total int, ofNode map[ir.Relation]int) {
	p := newPrinter(whole, model)
	total, ofNode = strings.Count(p.assemble(p.lastSelect()), "\n"), map[ir.Relation]int{}
	for _, part := range p.ctes {
		// A CTE also has its name, its closing bracket, an empty line, and perhaps a heading.
		ofNode[part.rows] += strings.Count(part.body, "\n") + 5
	}
	return total, ofNode
}

func newPrinter(whole *plan.Plan, model *plan.Model) *printer {
	p := &printer{
		plan: whole, model: model, readers: map[ir.Relation]int{}, sealed: map[ir.Relation]*block{},
		cteNames: naming.Taken{}, macros: map[string]bool{}, ranks: findRanks(model),
		coined: map[string]bool{}, stems: map[string]string{}, labels: map[any]string{}, labelNames: naming.Taken{}, parameters: map[string]string{},
	}
	for _, rows := range model.Nodes {
		for _, child := range whole.Children(rows) {
			p.readers[child]++
		}
	}
	return p
}

// call spells a call of a companion macro, in Jinja.
func (p *printer) call(macro string, args ...string) string {
	p.macros[macro] = true
	return macro + "(" + strings.Join(args, ", ") + ")"
}

func (p *printer) lastSelect() cte {
	var last cte
	var b *block
	holder := p.plan.ModelOf(p.model.Rows)
	if named, ok := p.model.Rows.(*ir.Named); ok && (holder == nil || holder == p.model) {
		p.step, last.origin = named.Origin, named.Origin
		b, last.comments = p.open(named)
	} else {
		b = p.build(p.model.Rows)
	}
	var list selection
	for _, column := range p.model.Columns {
		list.outputs = append(list.outputs, output{column.Name, column.Value})
	}
	// A load's columns are those of its table, and so are always listed.
	if p.model.Load == nil {
		list = exactly(b, list.outputs)
	}
	last.body, last.folded = p.render(b, list, nil), b.steps
	return last
}

func (p *printer) assemble(last cte) string {
	var out strings.Builder
	var described *ir.Origin
	comment := func(part cte) {
		for _, origin := range append(part.folded, part.origin) {
			if origin != nil && origin != described {
				described = origin
				out.WriteString(Heading(described) + "\n")
			}
		}
		for _, text := range part.comments {
			for line := range strings.Lines(strings.TrimSpace(text)) {
				out.WriteString(strings.TrimSpace("-- "+jinja.Comment(line)) + "\n")
			}
		}
	}
	for i, part := range p.ctes {
		if i == 0 {
			out.WriteString("with\n\n")
		}
		comment(part)
		out.WriteString(part.definition())
		if i < len(p.ctes)-1 {
			out.WriteString(",")
		}
		out.WriteString("\n\n")
	}
	comment(last)
	out.WriteString(asTemplate(last.body) + "\n")
	return out.String()
}

// Heading is the comment that stands above a step's SQL.
func Heading(origin *ir.Origin) string { return "-- " + jinja.Comment(describe(origin)) }

// describe gives a step's place and label on one line.
func describe(origin *ir.Origin) string {
	text := fmt.Sprintf(`%s, "%s": %s`, path.Base(origin.At.File), origin.Step, origin.Label())
	separator := ", "
	for _, code := range origin.Notes.Codes() {
		text += fmt.Sprintf("%s%s (%s)", separator, code.Title, code.ID)
		separator = "; "
	}
	return text
}
