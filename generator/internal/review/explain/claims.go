package explain

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/meaning"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Claim is one sentence about a step, and the part of the file that bears it out.
type Claim struct {
	ID       string `json:"id"`
	Text     string `json:"text"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Fragment string `json:"fragment"`
}

// describer gathers the sentences of one step.
type describer struct {
	*pipeline.Step
	// wanted, unless it is nil, holds the only columns whose making is told.
	wanted    map[*ir.Column]bool
	sentences []string
}

// Sentences says what a step does, in plain English.
func Sentences(step *pipeline.Step) []string { return describe(step, nil) }

func claimsOf(step *pipeline.Step, wanted map[*ir.Column]bool) []Claim {
	claims, fragments := []Claim{}, fragmentsOf(step)
	for _, text := range describe(step, wanted) {
		digest, cited := sha256.Sum256([]byte(step.ID+"\n"+text)), closest(fragments, text)
		claims = append(claims, Claim{ID: fmt.Sprintf("claim:%x", digest[:6]), Text: text, File: step.File.Path, Line: cited.line, Fragment: cited.text})
	}
	return claims
}

func describe(step *pipeline.Step, wanted map[*ir.Column]bool) []string {
	d := &describer{Step: step, wanted: wanted}
	switch gap := step.Origin.Gap; {
	case gap == nil:
	case gap.Code.Cause == diag.Upstream:
		d.say("Is not translated, because an earlier gap hides its input")
	default:
		d.say("Is not understood: %s (%s, %s)", gap.Reason, gap.Code.Cause, gap.Code.ID)
	}
	if step.Calls != nil {
		d.say("Runs %s", step.Calls.Path)
	}
	for _, version := range step.Reads {
		d.say("Reads %s", version.Table.Name)
	}
	for _, version := range step.Writes {
		d.write(version)
	}
	d.outputs()
	d.effects()
	if len(d.sentences) == 0 && wanted == nil && len(step.Result.Outputs) > 0 {
		d.say("Passes its rows on as they are")
	}
	return d.sentences
}

func (d *describer) say(format string, args ...any) {
	if text := fmt.Sprintf(format, args...) + "."; !slices.Contains(d.sentences, text) {
		d.sentences = append(d.sentences, text)
	}
}

// facts are those of the step's own nodes.
func (d *describer) facts(rows ir.Relation, fields []ir.Field) []meaning.Fact {
	options := meaning.Options{
		Table:         func(version *ir.Version) string { return strings.ToLower(version.Table.Name.Name) },
		Qualified:     len(d.From) > 1,
		IgnoreStorage: true,
		Input: func(named *ir.Named) string {
			if named.Origin == nil || named.Origin == d.Origin {
				return ""
			}
			return `"` + named.Origin.Step + `"`
		},
	}
	outputs := make([]meaning.Output, len(fields))
	for i, field := range fields {
		outputs[i] = meaning.Output{Name: strings.ToLower(field.Name), Value: field.Column}
	}
	facts, err := options.Of(rows, outputs)
	if err != nil {
		d.say("Is translated, but is not described here, because %s", err)
	}
	return facts
}

func (d *describer) tell(facts []meaning.Fact, target string) {
	for _, fact := range facts {
		says := fact.Says
		if fact.Kind == meaning.Calculation {
			says = d.calculation(fact)
		}
		if fact.Where != "" && says != "" {
			says += " (" + fact.Where + ")"
		}
		if says != "" && target != "" && fact.Kind == meaning.Filter {
			says = fmt.Sprintf("For %q, %s%s", target, strings.ToLower(says[:1]), says[1:])
		}
		if says != "" {
			d.say("%s", says)
		}
	}
}

func (d *describer) calculation(fact meaning.Fact) string {
	name, value, _ := strings.Cut(fact.Text, " = ")
	passedOn := value == name || strings.HasSuffix(value, `".`+name)
	switch {
	case d.wanted != nil && !d.wanted[fact.Column], fact.Copies && passedOn:
		return ""
	case len(d.Writes) > 0 && value == "nullif("+name+", '')":
		return "" // To Kettle, empty text is null already.
	case !fact.Copies:
		return fmt.Sprintf("Computes %s as %s", name, value)
	case d.wanted == nil && len(d.From) == 0 && strings.HasSuffix(value, "."+name):
		return ""
	}
	return fmt.Sprintf("Takes %s from %s", name, value)
}

var effects = map[ir.Effect]string{
	ir.Replace: "Replaces all rows of %s", ir.Append: "Adds rows to %s", ir.Upsert: "Inserts or updates rows of %s",
	ir.Update: "Updates rows of %s", ir.Delete: "Deletes rows of %s", ir.Dimension: "Keeps the dimension %s up to date", "": "Writes %s",
}

func (d *describer) write(version *ir.Version) {
	write := version.Write
	text := fmt.Sprintf(effects[write.Effect], version.Table.Name)
	if version.Table.Name.Name == "" {
		text = "Selects rows"
	}
	if len(write.Key) > 0 {
		var key []string
		for _, part := range write.Key {
			key = append(key, part.Name)
		}
		text += ", by " + strings.Join(key, " and ")
	}
	d.say("%s", text)
	if write.Gap != nil {
		return
	}
	var fields []ir.Field
	for _, column := range write.Columns {
		fields = append(fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	// What a step does to match its rows with the stored ones is its type's business, and not its author's.
	if write.Effect == ir.Replace || write.Effect == ir.Append || len(d.From) == 0 {
		d.tell(d.facts(write.Rows, fields), "")
	}
}

func (d *describer) outputs() {
	var input ir.Stream
	if len(d.From) > 0 && d.From[0].Rows != nil {
		input = *d.From[0].Rows
	}
	for _, output := range d.Result.Outputs {
		stream := output.Stream
		if len(d.Writes) > 0 {
			d.list("Adds", fieldsNotIn(stream, input))
			continue
		}
		d.tell(d.facts(stream.Rows, stream.Fields), output.Target)
		if len(d.From) == 0 {
			d.list("Gives", fieldsNotIn(stream, input))
		} else if d.wanted == nil {
			d.list("Leaves out", fieldsNotIn(input, stream))
		}
		d.sorting(input, stream)
	}
}

// fieldsNotIn passes over a field that has only been renamed.
func fieldsNotIn(stream, other ir.Stream) []ir.Field {
	return slices.DeleteFunc(slices.Clone(stream.Fields), func(field ir.Field) bool {
		return other.Index(field.Name) >= 0 || slices.Contains(other.Columns(), field.Column)
	})
}

func (d *describer) list(verb string, fields []ir.Field) {
	var names []string
	for _, field := range fields {
		if d.wanted == nil || d.wanted[field.Column] {
			names = append(names, field.Name)
		}
	}
	if len(names) > 0 && (d.wanted == nil || verb != "Gives") {
		d.say("%s %s", verb, strings.Join(names, ", "))
	}
}

func (d *describer) sorting(input, output ir.Stream) {
	if output.Rows != input.Rows || d.wanted != nil || slices.Equal(input.Order.Keys, output.Order.Keys) {
		return
	}
	var keys []string
	for _, key := range output.Order.Keys {
		if !slices.Contains(input.Order.Keys, key) || len(keys) == 0 {
			keys = append(keys, fieldName(output, key.Value)+map[bool]string{true: " descending"}[key.Descending])
		}
	}
	if len(keys) > 0 {
		d.say("Sorts by %s", strings.Join(keys, ", then "))
	}
}

func fieldName(stream ir.Stream, value ir.Expr) (name string) {
	ir.Walk(value, func(e ir.Expr) {
		if column, ok := e.(*ir.Column); ok && name == "" {
			name = column.Name
			if i := slices.Index(stream.Columns(), column); i >= 0 {
				name = stream.Fields[i].Name
			}
		}
	})
	return name
}

func (d *describer) effects() {
	for _, assert := range d.Result.Asserts {
		if d.Guards {
			d.tell(d.facts(assert.Rows, nil), "")
			d.say("Stops the run if any row is left")
		}
	}
	for _, assignment := range d.Result.Assignments {
		d.say("Sets the variable %s", assignment.Name)
	}
	if d.Result.ResultRows != nil {
		d.say("Hands its rows to the next entry of the job")
	}
}
