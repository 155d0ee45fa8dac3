package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ViewDefinition is a CREATE VIEW.
type ViewDefinition struct {
	Schema, Name string
	View         ir.View
}

// createView reads what follows CREATE VIEW. It keeps the query's text, which need not be one that is translated.
func (p *ddlParser) createView(materialized bool) {
	if p.accept("if", "not", "exists"); !p.seesName() {
		return
	}
	view := &ViewDefinition{View: ir.View{Materialized: materialized, Schema: p.schema}}
	if view.Schema, view.Name = p.qualifiedName(); view.Schema == "" {
		view.Schema = p.schema
	}
	if p.sees("(") {
		view.View.Columns = p.keyColumns()
	}
	for !p.atStatementEnd() && !p.sees("as") {
		p.skipOne()
	}
	if !p.accept("as") || p.atStatementEnd() {
		return
	}
	first := p.peek()
	for p.skipOne(); !p.atStatementEnd() && !p.sees("create") && !p.seesViewEnding(); {
		p.skipOne()
	}
	view.View.Query = p.since(first)
	p.forgetView(view.Schema, view.Name)
	p.views = append(p.views, view)
}

// seesViewEnding reports whether the options that may follow a view's query come next.
func (p *parser) seesViewEnding() bool {
	return p.sees("with", "data") || p.sees("with", "no") || p.sees("with", "check") || p.sees("with", "read", "only") ||
		p.sees("with", "local", "check") || p.sees("with", "cascaded")
}

func (p *ddlParser) forgetView(schema, name string) {
	p.views = slices.DeleteFunc(p.views, func(v *ViewDefinition) bool {
		return strings.EqualFold(v.Schema, schema) && strings.EqualFold(v.Name, name)
	})
}
