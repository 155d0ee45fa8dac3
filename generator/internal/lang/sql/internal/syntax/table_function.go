package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// TableCall is a stored function in a FROM. Its arguments may refer to the sources before it.
type TableCall struct {
	Call    *Call
	Alias   string
	Columns []string
	// Ordinality is set where the rows of a JSON function are numbered.
	Ordinality bool
}

func (*TableCall) isSource() {}

// RowsOf starts the name of a TableCall's Call, which tells it from a function of one value.
const RowsOf = "rows of "

// tableCall reads from the arguments of a function, whose name has been read as a table's.
func (p *parser) tableCall(name *Table) Source {
	p.uses.Tables = slices.DeleteFunc(p.uses.Tables, func(table *Table) bool { return table == name })
	called := &TableCall{Call: p.function(RowsOf + strings.ToLower(strings.TrimPrefix(name.Schema+"."+name.Name, ".")))}
	if !p.accept("(", ")") {
		called.Call.Args = bracketed(p, p.expr)
	}
	if called.Ordinality = ExpandsJSON(called.Call.Name) && p.accept("with", "ordinality"); p.sees("with", "ordinality") {
		p.refuse("the table function " + name.Name)
	}
	if called.Alias, called.Columns = p.tableAlias(); called.Alias == "" {
		called.Alias = name.Name
	}
	return called
}

// returnsRows reads SETOF or TABLE.
func (p *routineParser) returnsRows(r *Routine) {
	switch {
	case p.sees("@"):
		p.refuse("a function that fills a table")
	case p.accept("setof"):
		r.Result = &Declaration{Name: "result"}
		p.declaredType(r.Result)
		r.Result.Type.Sizes = nil
	case p.accept("table") && p.in(ir.PostgreSQL):
		for _, column := range p.parameters() {
			column.In, column.Out = false, true
			r.Parameters = append(r.Parameters, column)
		}
	}
}

// returnedRows reads the query of a function that returns rows.
func (p *routineParser) returnedRows() Action {
	if !p.accept("query") && !p.in(ir.SQLServer) || p.sees("execute") {
		p.refuse("a function that returns its rows one by one, or by SQL that it builds,")
	}
	return &SelectInto{Query: p.query()}
}

// Inputs lists the parameters that a call gives values to.
func (r *Routine) Inputs() []*Declaration {
	return slices.DeleteFunc(slices.Clone(r.Parameters), func(parameter *Declaration) bool { return !parameter.In })
}

// Outputs lists the result, if there is one, and the OUT parameters. In PostgreSQL those are the result.
func (r *Routine) Outputs(dialect ir.Dialect) []*Declaration {
	var outputs []*Declaration
	for _, parameter := range r.Parameters {
		if parameter.Out {
			outputs = append(outputs, parameter)
		}
	}
	if r.Result == nil || dialect == ir.PostgreSQL && outputs != nil {
		return outputs
	}
	return append([]*Declaration{r.Result}, outputs...)
}

// OnlyQuery gives the query of a function that returns its rows and does nothing else, or nil.
func (r *Routine) OnlyQuery() (query *Query) {
	others := 0
	EachStatement(r.Body, func(statement *Statement) {
		switch action := statement.Action.(type) {
		case nil, *Return:
		case *Block:
			others += len(action.Handlers)
		case *SelectInto:
			if query != nil || action.Targets != nil {
				others++
			}
			query = action.Query
		default:
			others++
		}
	})
	if others > 0 {
		return nil
	}
	return query
}
