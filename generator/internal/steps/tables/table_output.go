package tables

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var tableOutput = rules.Rule{
	Types: []string{"TableOutput"}, Title: "Table output", Family: family,
	Doc: "Truncate and append, field mapping, the table's defaults, serial keys and returning them, and an error hop for rows " +
		"that the table's constraints refuse. A table name from a field, and partitioning by date, are gaps.",
	Describe: describeTableOutput,
}

type output struct {
	load.Address
	truncate bool
	// mappings is nil where every field goes to the column of its name.
	mappings load.Mappings
	// dropsRefused is set where refused rows are left out, and the run goes on.
	dropsRefused bool
	errorCode    string
	keyField     string
}

func describeTableOutput(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("commit", "fields", "tablename_field", "tablename_in_table", "return_field",
		"partitioning_field", "partitioning_daily", "partitioning_monthly")
	if inField, byDate := settings.Flag("tablename_in_field"), settings.Flag("partitioning_enabled"); inField || byDate {
		step.WritesAny(step.Connection("connection"))
		return nil, diag.Construct.Gapf("it chooses a table for each row")
	}
	address, err := load.Written(step, "")
	if err != nil {
		return nil, err
	}
	o := output{Address: address, truncate: settings.Flag("truncate"), errorCode: "TOP001"}
	if settings.Flag("specify_fields") {
		for _, field := range settings.All("fields/field") {
			o.mappings = append(o.mappings, load.Mapping{Field: field.Text("stream_name"), Column: field.Text("column_name")})
		}
		if o.mappings == nil && address.Connection.Dialect == ir.MySQL {
			return nil, diag.Construct.Gapf("it specifies its fields and lists none, so its rows hold only defaults")
		} else if o.mappings == nil {
			return nil, diag.KettleFails.Gapf("it specifies its fields, and lists none")
		}
	}
	returnsKeys := settings.Flag("return_keys")
	if returnsKeys {
		if o.keyField, err = step.Variables.Expand(settings.Text("return_field")); err != nil {
			return nil, err
		}
	}
	// Errors are not ignored in a batch, and PostgreSQL drops the whole transaction at the first.
	inBatches := settings.Flag("use_batch") && inTransaction(step) && !returnsKeys
	isPostgres := address.Connection.Dialect == ir.PostgreSQL
	o.dropsRefused = settings.Flag("ignore_errors") && !inBatches && !isPostgres || step.HasErrorHop
	if inBatches && !isPostgres {
		o.errorCode = "TOP0002"
	}
	step.Declared.RunsWithoutInput = o.truncate
	step.Declared.AllowsCopies = true
	return o.lower, nil
}

func (o output) lower(flow *rules.Flow) error {
	target := o.Open(flow)
	target.Truncated, target.KeepsCounter = o.truncate, table.DeletesToTruncate(flow.Values.Settings, o.Connection)
	if !flow.HasInput {
		target.Write(ir.Replace, target.Stored())
		flow.Emit(flow.Check(flow.Input))
		return nil
	}
	mappings := o.mappings
	if mappings == nil {
		for _, field := range flow.Input.Fields {
			mappings = append(mappings, load.Mapping{Field: field.Name, Column: field.Name})
		}
		for _, column := range target.Version.Schema.Columns {
			if target.Version.Schema.Closed && !column.Serial && column.Default == nil && flow.Input.Index(column.Name) < 0 {
				flow.Values.Evidence().Wants(column.Name)
			}
		}
	}
	assignments, err := target.AssignAll(flow.Input, mappings)
	if err != nil {
		return err
	}
	accepted, err := o.accepted(target, assignments)
	if err != nil {
		return err
	}
	rows, err := target.Insert(accepted, load.Cells(assignments))
	if err != nil {
		return err
	}
	if o.keyField != "" {
		if accepted, rows, err = o.returningKey(target, accepted, rows); err != nil {
			return err
		}
	}
	if !o.dropsRefused {
		rows = target.RefuseDuplicates(rows, ir.Bool(true), keysAtRisk(target, flow.Input, assignments))
	}
	target.Write(insertEffect(target), rows)
	flow.Emit(accepted)
	return nil
}

func insertEffect(target load.Table) ir.Effect {
	if target.Truncated {
		return ir.Replace
	}
	return ir.Append
}

// accepted returns the input rows that reach the table.
func (o output) accepted(target load.Table, assignments []load.Assignment) (ir.Stream, error) {
	flow := target.Flow
	if !o.dropsRefused {
		return flow.Check(flow.Input), nil
	}
	if !flow.HasErrorHop && len(flow.To) > 0 {
		return ir.Stream{}, diag.Construct.Gapf("it ignores insert errors, and passes its rows on")
	}
	rows, refused, err := markRefused(target, flow.Input, assignments, keysAtRisk(target, flow.Input, assignments))
	if err != nil {
		return ir.Stream{}, err
	}
	if flow.HasErrorHop {
		return flow.Check(rows, rules.Failure{When: refused, Code: o.errorCode}), nil
	}
	return rows.Where(ir.NotTrue(refused)), nil
}

// returningKey adds the serial number of each inserted row to the step's output.
func (o output) returningKey(target load.Table, input, rows ir.Stream) (output, inserted ir.Stream, err error) {
	for i, column := range target.Version.Schema.Columns {
		// PostgreSQL's driver returns the whole row, of which Kettle takes the first value.
		if target.IsSerial(column) && (i == 0 || o.Connection.Dialect != ir.PostgreSQL) && o.Connection.Dialect != ir.Oracle {
			rows = rows.Named("numbered")
			input.Rows = rows.Rows
			key := load.NewInteger(load.ColumnOf(rows, column.Name), 10)
			return input.Add(o.keyField, key), rows, nil
		}
	}
	if name := target.Version.Table.Name.String(); !target.Version.Schema.Closed || target.Version.Schema.KeysUnknown {
		target.Values.Evidence().ReturnsKey(name, o.keyField)
		return input, rows, diag.UnknownType.Gapf("it returns generated keys, and the columns of %s are not known", name).Needing(name)
	}
	return input, rows, diag.Construct.Gapf("it returns generated keys, and its database does not return a serial column")
}
