package statements

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// routineCall is what a Call DB procedure step asks of the driver.
type routineCall struct {
	connection *ir.Connection
	name       string
	arguments  []callArgument
	result     callArgument
}

type callArgument struct {
	name, kind string
	sql.Direction
}

func readCall(step *rules.Step) routineCall {
	call := routineCall{connection: step.Connection("connection")}
	call.result = callArgument{step.Settings.Text("result/name"), step.Settings.Text("result/type"), sql.Direction{Out: true}}
	for _, line := range step.Settings.All("lookup/arg") {
		word := strings.ToUpper(line.Text("direction"))
		direction := sql.Direction{In: strings.HasPrefix(word, "IN"), Out: strings.HasSuffix(word, "OUT")}
		call.arguments = append(call.arguments, callArgument{line.Text("name"), line.Text("type"), direction})
	}
	call.name = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "", " ", "").Replace(step.Variables.Template(step.Settings.Text("procedure")).Fix())
	step.Settings.Ignore("auto_commit")
	step.Declared.IsSource = len(step.From) == 0
	return call
}

func (c routineCall) directions() (directions []sql.Direction) {
	for _, argument := range c.arguments {
		directions = append(directions, argument.Direction)
	}
	return directions
}

// caller makes the call for each row, and gives the result and then the arguments that go out. The error is a gap.
type caller func(flow *rules.Flow, rows ir.Stream, args []ir.Value) (ir.Stream, []sql.Returned, error)

func (c routineCall) lowering(call caller) rules.Lowering {
	return func(flow *rules.Flow) error { return c.lower(flow, call) }
}

func (c routineCall) lower(flow *rules.Flow, call caller) error {
	rows := flow.Input
	if len(flow.From) == 0 {
		rows = ir.Stream{Rows: ir.OneRow()}
	}
	args := make([]ir.Value, len(c.arguments))
	for i, argument := range c.arguments {
		if argument.In {
			field, err := rows.Field(argument.name)
			if err != nil {
				return err
			}
			args[i] = field.Value()
		}
	}
	rows, returned, err := call(flow, rows, args)
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(append([]callArgument{c.result}, c.arguments...), func(a callArgument) bool { return !a.Out || a.name == "" })
	for i, argument := range wanted {
		got, err := c.fetch(flow.Values, returned[i], argument)
		switch at := rows.Index(argument.name); {
		case err != nil:
			return err
		case !argument.In:
			rows = rows.Add(argument.name, got)
		case rows.Fields[at].Kind != got.Kind && !(got.Kind == ir.KindDate && rows.Fields[at].Kind == ir.KindTimestamp):
			return diag.Construct.Gapf("it puts a value of the type %s into the %s %q", got.Kind, rows.Fields[at].Kind, argument.name)
		default:
			rows = rows.Set(at, rows.Fields[at].Value().With(got.Expr))
		}
	}
	flow.Emit(rows)
	return nil
}

func cutToWhole(number ir.Expr) ir.Expr {
	if ir.TypeOf(number).Scale == 0 {
		return ir.CastTo(number, ir.BigInt.Type())
	}
	return intrinsic.CutToInteger.Call(number)
}

// postgresTypes are those that PostgreSQL's driver hands out as each of Kettle's. It converts none.
var postgresTypes = map[ir.Kind][]string{
	ir.KindInteger: {"bigint"}, ir.KindNumber: {"double", "float"}, ir.KindBigNumber: {"numeric", "decimal"},
	ir.KindString: {"text", "varchar"}, ir.KindDate: {"timestamp", "timestamptz"}, ir.KindBoolean: {"boolean"},
}

// fetch gives a value as the step asks the driver for it. JDBC gives 0 or false for a null that is no object.
func (c routineCall) fetch(values value.Env, returned sql.Returned, as callArgument) (ir.Value, error) {
	kind, err := value.KindNamed(as.kind)
	if err == nil {
		err = ir.RequireTypes(returned.Expr)
	}
	if err != nil {
		return ir.Value{}, err
	}
	got, t := ir.Value{Kind: kind}, returned.Type()
	switch declared := returned.Declared.Declared; {
	case c.connection.Dialect == ir.PostgreSQL && declared != "" && !slices.Contains(postgresTypes[kind], declared):
	case kind == ir.KindInteger && t.IsExact():
		got.Expr = ir.Coalesce(cutToWhole(returned.Expr), ir.Whole(0))
	case kind == ir.KindNumber && t.IsNumeric():
		got.Expr = ir.Coalesce(ir.CastTo(returned.Expr, ir.Double.Type()), ir.CastTo(ir.Whole(0), ir.Double.Type()))
	case kind == ir.KindBigNumber && t.IsExact():
		got.Expr = ir.CastTo(returned.Expr, ir.DecimalType(t.Digits()))
	case kind == ir.KindString && (t.Base == ir.Varchar || t.IsExact() && t.Scale == 0):
		got.Expr = ir.CastTo(returned.Expr, ir.Varchar.Type())
	case kind == ir.KindBoolean && t.Base == ir.Boolean:
		got.Expr = ir.IsTrue(returned.Expr)
	case kind == ir.KindBoolean && t.IsWhole():
		got.Expr = ir.IsTrue(ir.Compare(ir.OpNe, returned.Expr, ir.Whole(0)))
	case kind == ir.KindDate && t.IsTemporal():
		got.Expr, err = values.As(returned.Value, kind)
	}
	if got.Expr == nil && err == nil {
		err = diag.Construct.Gapf("it asks the driver for %q as a %s, and the routine gives a %s", as.name, kind, returned.Declared.Declared)
	}
	return got, err
}
