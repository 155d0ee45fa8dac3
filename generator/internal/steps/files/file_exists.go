package files

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var fileExistsStep = rules.Rule{
	Types: []string{"FileExists"}, Title: "File exists", Family: family,
	Doc:      "`ekos-gen intake` looks for each file that the rows spell out, as those of a Data grid do. Names from data are a gap.",
	Describe: describeFileExistsStep,
}

func describeFileExistsStep(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("addresultfilenames")
	step.Declared.AllowsCopies, step.Declared.Files.ChecksField = true, settings.Text("filenamefield")
	result, typeField := step.Variables.Template(settings.Text("resultfieldname")).Fix(), step.Variables.Template(settings.Text("filetypefieldname")).Fix()
	if result == "" || step.Declared.Files.ChecksField == "" {
		return nil, diag.KettleFails.Gapf("it names no field for the file, or none for its result")
	}
	addsType := settings.Flag("includefiletype") && typeField != ""
	step.Note(checkedByIntake, "")
	return func(flow *rules.Flow) error {
		rows := flow.Input.Add(result, ir.Value{Expr: flow.FilesPass, Kind: ir.KindBoolean})
		if addsType {
			gap := diag.Construct.Gapf("intake does not say whether it has found a file or a folder")
			rows = rows.Add(typeField, value.String(&ir.Unavailable{Type: ir.Varchar.Type(), Gap: gap}))
		}
		flow.Emit(flow.Check(rows))
		return nil
	}, nil
}
