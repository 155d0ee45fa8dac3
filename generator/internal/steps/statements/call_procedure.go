package statements

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var callProcedure = rules.Rule{
	Types: []string{"DBProc"}, Title: "Call DB procedure", Family: family,
	Doc: "The routine is translated from its definition, whether it [only computes values](sql.md#stored-functions) or " +
		"[changes tables](routines.md). With an error hop, one that changes tables is a gap.",
	Describe: describeCall,
}

func describeCall(step *rules.Step) (rules.Lowering, error) {
	call := readCall(step)
	computation, err := sql.FindComputation(call.connection, call.name, call.result.name != "", call.directions(), step.Values.Functions...)
	if computation != nil && err == nil {
		step.Declared.AllowsCopies = len(step.From) > 0
		step.Reads(computation.Tables(call.connection)...)
		return call.lowering(func(flow *rules.Flow, rows ir.Stream, args []ir.Value) (ir.Stream, []sql.Returned, error) {
			return computation.Lower(sql.Database{Values: flow.Values, Connection: call.connection, Table: flow.Table}, rows, args)
		}), nil
	}
	procedure := sql.FindProcedure(call.connection, call.name, call.result.name != "", call.directions(), step.Values.Functions...)
	if err := Declare(step, call.connection, procedure.Script); err != nil {
		return nil, err
	}
	if step.HasErrorHop {
		return nil, diag.Construct.Gapf("it has an error hop for the rows on which its routine fails")
	}
	return call.lowering(func(flow *rules.Flow, rows ir.Stream, args []ir.Value) (ir.Stream, []sql.Returned, error) {
		return procedure.Lower(store(flow, call.connection), rows, args)
	}), nil
}
