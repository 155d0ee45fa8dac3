// Package generating translates the steps that make up rows, or numbers for them.
package generating

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "Generating"

// Rules returns the family's rules.
func Rules() []rules.Rule {
	return []rules.Rule{addSequence, changingSequence, dataGrid, generateRows, randomValue}
}

var wholeNumber = ir.BigInt.Type().WithNotNull(true)

// typedField is a line of the grid that declares the fields of Generate rows or Data grid.
type typedField struct {
	name      string
	kind      ir.Kind
	format    ir.Format
	emptyText bool
}

func readTypedField(line rules.Settings) (typedField, error) {
	tags := value.UsualTags
	tags.Trim = ""
	kind, err := value.KindNamed(line.Text("type"))
	return typedField{name: line.Text("name"), kind: kind, format: tags.Read(line), emptyText: line.Flag("set_empty_string")}, err
}

// emptyString is the value of a field that is set to the empty string, which Kettle does not convert.
func (f typedField) emptyString() ir.Expr {
	if f.kind == ir.KindString {
		return ir.Text("")
	}
	return &ir.Unavailable{Type: value.Storage(f.kind), Gap: diag.KettleFails.Gapf("%q is an empty string, but its type is %s", f.name, f.kind)}
}
