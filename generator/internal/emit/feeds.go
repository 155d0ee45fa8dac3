package emit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/sqlgen"
)

const receiptMacro = "kettle_give_receipt"

// IntakeFile is the path of the file that declares the tables which intake lands, with their columns.
func IntakeFile(dbt *project.Project, layers config.Layers) string {
	return path.Join(dbt.ModelPath, layers.Silver.Folder, markedFolder, "_intake.yml")
}

func (e *emitter) declareIntake() {
	if len(e.plan.Intake) == 0 {
		return
	}
	declared := source{Name: link.IntakeSource, Schema: "{{ target.schema }}" + link.IntakeSchema}
	for _, table := range e.plan.Intake {
		listed := sourceTable{Name: table.Intake}
		for _, c := range table.Last.Schema.Columns {
			listed.Columns = append(listed.Columns, column{Name: c.Name, DataType: c.Type.String()})
		}
		declared.Tables = append(declared.Tables, listed)
	}
	e.file(IntakeFile(e.project, e.layers)).Sources = []source{declared}
}

// withReceipts has a gold model record the batches that it has loaded.
func (e *emitter) withReceipts(config settings, model *plan.Model) settings {
	var hooks []string
	for _, due := range model.Dues {
		e.macros[receiptMacro] = true
		hooks = append(hooks, fmt.Sprintf(`"{{ %s(%s, source('%s', '%s')) }}"`,
			receiptMacro, sqlgen.Ref(due.Name), link.IntakeSource, link.ReceiptsName(due.Origin.Package)))
	}
	if len(hooks) == 0 {
		return config
	}
	return append(config, "post_hook=["+strings.Join(hooks, ", ")+"]")
}

// fileChores lists what a package's scheduler must do about data files.
func (e *emitter) fileChores(pkg string) string {
	var out strings.Builder
	if slices.ContainsFunc(e.plan.Intake, func(table *link.Table) bool { return table.Intake == link.BatchesName(pkg) }) {
		fmt.Fprintf(&out, "- [ ] Before each `dbt build`, and after whatever fetches files, run %s\n", code("ekos-gen intake --package "+pkg))
	}
	for _, model := range e.plan.Models {
		if model.Kind == plan.Gold && model.Package == pkg && model.Table.Export != nil {
			export := model.Table.Export
			fmt.Fprintf(&out, "- [ ] Export %s to %s (%s)\n", code(model.Name), code(export.Shown), jinja.Comment(export.Format))
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return "\n## Files\n\n" + out.String()
}
