package emit

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// bookkeeping is the part of a model's meta that the macros need and a reader of its SQL does not.
type bookkeeping struct {
	// Stamps is the schema of the view that says which invocation last built the model.
	Stamps    string   `yaml:"stamps,omitempty"`
	Owner     string   `yaml:"owner,omitempty"`
	Then      []string `yaml:"then,omitempty"`
	SameRun   []string `yaml:"same_run,omitempty"`
	OtherJobs []string `yaml:"other_jobs,omitempty"`
	Rivals    []string `yaml:"rivals,omitempty"`
	// Guards are the tests that stop a load. Due are the views of the batches that it notes in the table Receipts.
	Guards   []string `yaml:"guards,omitempty"`
	Due      []string `yaml:"due,omitempty"`
	Receipts string   `yaml:"receipts,omitempty"`
	// Formerly lists the names under which the table may still stand.
	Formerly []string `yaml:"formerly,omitempty"`
	// Defaults holds the SQL with which a column that is added to the table fills its rows.
	Defaults map[string]string `yaml:"defaults,omitempty"`
	Storage  *storage          `yaml:"storage,omitempty"`
}

func (e *emitter) bookkeepingOf(model *plan.Model) bookkeeping {
	kept := bookkeeping{Rivals: namesOf(model.Rivals), Then: namesOf(model.Then), SameRun: namesOf(model.SameRun), OtherJobs: namesOf(model.OtherJobs)}
	kept.Storage = storageOf(model.Declared)
	if model.Stamped {
		kept.Stamps = jinja.Text(e.layers.Silver.Schema)
	}
	if model.Owner != nil {
		kept.Owner = model.Owner.Name
	}
	if model.Materialized == plan.Load {
		kept.Guards, kept.Due = namesOf(model.Guards), namesOf(model.Pending)
		for _, load := range append([]*plan.Model{model}, model.Gold.Loads...) {
			if model.Load != nil && len(load.Pending) > 0 {
				kept.Receipts = link.ReceiptsName(load.Pending[0].Origin.Package)
				break
			}
		}
	}
	if model.Kind == plan.Gold {
		kept.Formerly, kept.Defaults = model.Table.Formerly, map[string]string{}
		for _, column := range model.Table.Last.Schema.Columns {
			if constant := sqlgen.Constant(column.Default); constant != "" {
				kept.Defaults[naming.Folded(column.Name)] = constant
			}
		}
	}
	return kept
}

func namesOf(models []*plan.Model) []string {
	var names []string
	for _, model := range models {
		names = append(names, model.Name)
	}
	slices.Sort(names)
	return names
}

// call spells a call of a companion macro, in Jinja.
func (e *emitter) call(macro string, args ...string) string {
	e.macros[macro] = true
	return macro + "(" + strings.Join(args, ", ") + ")"
}

func (e *emitter) materialization(model *plan.Model) settings {
	config := settings{}.with("materialized", string(model.Materialized))
	if model.Materialized == plan.Load {
		e.macros[string(plan.Load)] = true
		return append(config, "meta="+loadSettings(model))
	}
	return config
}

func effectOf(model *plan.Model) (string, []ir.Option) {
	if model.Declared != nil && model.Declared.Batch != nil {
		return model.Declared.Batch.Effect, withFoldedNames(model.Declared.Batch.Settings)
	}
	var key, nullsMatch []string
	for _, part := range model.Key {
		if key = append(key, naming.Quote(naming.Folded(part.Name))); part.NullsMatch {
			nullsMatch = append(nullsMatch, key[len(key)-1])
		}
	}
	return string(model.Effect), []ir.Option{{Name: "key", Value: key}, {Name: "nulls_match", Value: nullsMatch}}
}

// loadSettings spells what the materialisation kettle_load does with a model's rows.
func loadSettings(model *plan.Model) string {
	const entryBreak = "\n        "
	var entries []string
	add := func(name string, value any) {
		list, isList := value.([]string)
		switch text := jinja.Value(value); {
		case len(list) > 1 && len(text) > longestLine-len(entryBreak):
			var lines []string
			for _, item := range list {
				lines = append(lines, entryBreak+"    "+jinja.String(item))
			}
			entries = append(entries, "'"+name+"': ["+strings.Join(lines, ",")+entryBreak+"]")
		case !isList || len(list) > 0:
			entries = append(entries, "'"+name+"': "+text)
		}
	}
	effect, settings := effectOf(model)
	add("effect", effect)
	if model.Kind == plan.Loader {
		add("table", model.Gold.Name)
	}
	for _, setting := range settings {
		add(setting.Name, setting.Value)
	}
	if model.Adopts != (plan.Place{}) {
		add("adopts", sqlgen.Locate(model.Adopts))
	}
	if line := "{" + strings.Join(entries, ", ") + "}"; len(line) <= longestLine-len("    meta=,") {
		return line
	}
	return "{" + entryBreak + strings.Join(entries, ","+entryBreak) + "\n    }"
}
