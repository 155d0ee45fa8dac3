package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// piece is a typed field that a step reads from a part of a text.
type piece struct {
	name           string
	kind           ir.Kind
	format         ir.Format
	nullIf, ifNull string
}

func readPiece(_ *rules.Step, settings rules.Settings) (piece, error) {
	tags := value.UsualTags
	tags.Trim = "trimtype"
	kind, err := value.KindNamed(settings.Text("type"))
	return piece{
		name: settings.Text("name"), kind: kind, format: tags.Read(settings),
		nullIf: strings.ToLower(settings.Text("nullif")), ifNull: settings.Text("ifnull"),
	}, err
}

// fillsNull reports whether a missing part gets a value.
func (p piece) fillsNull(values value.Env) bool {
	return p.ifNull != "" ||
		p.kind == ir.KindString && !values.EmptyIsNull() && !values.Property("KETTLE_DO_NOT_NORMALIZE_NULL_STRING_TO_EMPTY")
}

// cleaned applies the field's default and its text for null. The stream gains what that needs.
func (p piece) cleaned(values value.Env, stream ir.Stream, text ir.Expr) (ir.Stream, ir.Expr) {
	if p.ifNull != "" {
		stream, text = stream.Compute(p.name+"_part", text)
		text = ir.If(p.takesDefault(text), ir.Text(p.ifNull), text)
	} else if p.fillsNull(values) {
		text = ir.Coalesce(text, empty)
	}
	switch {
	case p.nullIf != "":
		stream, text = stream.Compute(p.name+"_given", text)
		text = ir.If(p.isNullText(text), empty, text)
	case p.format.Trim == "" && !values.Property("KETTLE_DO_NOT_NORMALIZE_SPACES_ONLY_STRING_TO_EMPTY"):
		text = onText("kettle_blank_as_empty", text)
	}
	return stream, text
}

// takesDefault also holds for any start of the text for null, since Kettle cuts that to the length of the value.
func (p piece) takesDefault(text ir.Expr) ir.Expr {
	if p.nullIf == "" {
		return ir.Or(ir.IsNull(text), ir.Eq(withoutEndBlanks(text), empty))
	}
	isStart := ir.Func("starts_with", ir.Boolean.Type(), ir.Text(p.nullIf), value.Lower(text))
	return ir.Or(ir.IsNull(text), isStart, p.isNullText(text))
}

// isNullText ignores case, and blanks at the end.
func (p piece) isNullText(text ir.Expr) ir.Expr {
	bare := strings.TrimRight(p.nullIf, " ")
	same := ir.Eq(withoutEndBlanks(value.Lower(text)), ir.Text(bare))
	if bare == p.nullIf {
		return same
	}
	length := ir.Func("length", ir.BigInt.Type(), text)
	return ir.And(same, ir.Compare(ir.OpGe, length, ir.Whole(int64(utf8.RuneCountInString(p.nullIf)))))
}

func withoutEndBlanks(text ir.Expr) ir.Expr { return ir.Func("rtrim", varchar, text, ir.Text(" ")) }

// converted reads a cleaned text as the field's type, and says where that fails.
func (p piece) converted(values value.Env, stream ir.Stream, text ir.Expr) (ir.Stream, ir.Value, rules.Failure, error) {
	if p.kind != ir.KindString {
		stream, text = stream.Compute(p.name+"_text", text)
	}
	result, err := values.Convert(ir.Value{Expr: text, Kind: ir.KindString, Format: p.format}, p.kind, p.format)
	message := fmt.Sprintf("the text for %s cannot be read as its type, %s", p.name, p.kind)
	return stream, result.Value, rules.Failure{When: result.Fails, Field: p.name, Message: message, Raiser: result.Expr}, err
}
