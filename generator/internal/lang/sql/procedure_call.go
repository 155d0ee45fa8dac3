package sql

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/procedure"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Procedure is the call, through JDBC, of a routine that may change tables.
type Procedure struct {
	*Script
	directions []Direction
	// outputs take the result and then the arguments that go out, and declared has the types that the routine gives them.
	outputs  []*syntax.Local
	declared []*syntax.Declaration
	inputs   []*syntax.Declaration
}

// FindProcedure reads the call of a routine. Its Script says what that may write, even where it is a gap.
func FindProcedure(connection *ir.Connection, name string, hasResult bool, directions []Direction, added ...value.Function) *Procedure {
	parts := strings.Split("."+name, ".")
	call := &syntax.Invoke{Schema: parts[len(parts)-2], Name: parts[len(parts)-1], IsFunction: hasResult}
	p, given := &Procedure{Script: &Script{added: added}, directions: directions}, &syntax.Assign{}
	if hasResult {
		call.Results = append(call.Results, p.output())
	}
	for i, direction := range directions {
		argument := syntax.Argument{Value: &syntax.Parameter{Index: i}, Output: direction.Out}
		switch {
		case direction.Out && connection.Dialect == ir.PostgreSQL:
			call.Results = append(call.Results, p.output())
		case direction.Out:
			variable := p.output()
			given.Targets, given.Values, argument.Value = append(given.Targets, variable), append(given.Values, argument.Value), variable
		}
		if direction.In || connection.Dialect != ir.PostgreSQL {
			call.Arguments = append(call.Arguments, argument)
		}
	}
	p.link([]*syntax.Statement{{Action: given}, {Action: call, Calls: true}}, connection)
	if p.gap == nil {
		p.gap = p.fit(p.program.Callee(call), hasResult, connection)
	}
	return p
}

func (p *Procedure) output() *syntax.Local {
	p.outputs = append(p.outputs, &syntax.Local{Of: &syntax.Declaration{Name: "output_" + strconv.Itoa(len(p.outputs)+1)}})
	return p.outputs[len(p.outputs)-1]
}

// fit returns a gap unless the driver can make the call.
func (p *Procedure) fit(routine *syntax.Routine, hasResult bool, connection *ir.Connection) error {
	if routine == nil {
		if len(p.outputs) > 0 {
			return diag.Construct.Gapf("it takes values from a routine of the database's own")
		}
		return nil
	}
	dialect, computation := connection.Dialect, Computation{hasResult: hasResult, directions: p.directions}
	callsProcedures := strings.HasPrefix(connection.Option("escapeSyntaxCallMode"), "call")
	hasStatus := dialect == ir.SQLServer && hasResult && !routine.IsFunction
	if computation.hasResult = hasResult && !hasStatus; !computation.suits(routine, dialect) && !(callsProcedures && len(p.outputs) == 0) {
		return diag.Construct.Gapf("its arguments and its result do not fit the way in which the driver calls %s", routine.Name)
	}
	if p.inputs = routine.Inputs(); hasStatus {
		p.declared = append(p.declared, &syntax.Declaration{Type: syntax.TypeName{Name: "int"}})
	}
	for _, variable := range routine.Outputs(dialect) {
		if at := slices.Index(routine.Parameters, variable); dialect == ir.PostgreSQL || at < 0 || at < len(p.directions) && p.directions[at].Out {
			p.declared = append(p.declared, variable)
		}
	}
	return nil
}

// Lower makes the call for each row, as Computation.Lower does. The error is a gap.
func (p *Procedure) Lower(in Store, rows ir.Stream, args []ir.Value) (ir.Stream, []Returned, error) {
	in.Values = in.Values.Prepared()
	dialect, sent := in.Connection.Dialect, 0
	values := make([]ir.Expr, len(p.directions))
	for i, direction := range p.directions {
		if values[i] = ir.Null(ir.Varchar.Type()); !direction.In {
			continue
		}
		if sent < len(p.inputs) {
			if err := refuseBigint(args[i], p.inputs[sent], dialect); err != nil {
				return rows, nil, err
			}
		}
		values[i], sent = in.Values.Bind(args[i], in.Connection), sent+1
	}
	r := p.runningFor(in, rows, values)
	if r.each != nil {
		r.each.Parameters = slices.Concat(values, ir.AsExprs(rows.Columns()))
	}
	r.own = map[*ir.Version]bool{}
	outcome, err := r.runProgram(p.Script, p.outputs...)
	if err != nil || len(p.outputs) == 0 {
		return rows, nil, err
	}
	if r.each != nil {
		rows = withFieldsOf(rows, outcome, len(values))
	}
	var returned []Returned
	for i, output := range outcome.Values {
		var column *ir.Column
		rows, column = rows.Compute(p.outputs[i].Of.Name, output.Expr)
		returned = append(returned, Returned{in.binder().Field(output, column), types.Of(p.declared[i].Type, dialect)})
	}
	return rows, returned, nil
}

// withFieldsOf gives the rows of an outcome the fields of the input, which it has carried from some place on.
func withFieldsOf(input ir.Stream, outcome procedure.Outcome, first int) ir.Stream {
	rows := outcome.Rows
	rows.Fields = slices.Clone(input.Fields)
	for i := range rows.Fields {
		rows.Fields[i].Column = outcome.Rows.Fields[first+i].Column
	}
	return rows
}
