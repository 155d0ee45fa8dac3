package meaning

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// term is a value in normal form, in terms of the sources' columns. Equal values have equal texts.
type term struct {
	text string
	// head is an operator or a function, and empty for a column or a constant.
	head    string
	args    []*term
	literal *ir.Literal
	// infix is set where the text needs brackets inside another.
	infix bool
	// sources are the labels of the sources that it reads, sorted.
	sources []string
	// passesNulls is set where the normal form leaves out that a null passes the test.
	passesNulls bool
	// step computed it, and is nil for a source's column.
	step *ir.Origin
}

// longestTerm keeps a value that is used twice by each of many steps from doubling its text each time.
const longestTerm = 600

func compound(head, text string, args ...*term) *term {
	if len(text) > longestTerm {
		digest := sha256.Sum256([]byte(text))
		text = fmt.Sprintf("%s … #%x", strings.ToValidUTF8(text[:longestTerm/3], ""), digest[:6])
	}
	t := &term{head: head, text: text, args: args}
	for _, arg := range args {
		t.sources, t.passesNulls = union(t.sources, arg.sources), t.passesNulls || arg.passesNulls
	}
	return t
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func call(name string, args ...*term) *term { return compound(name, name+"("+list(args)+")", args...) }

func infix(op ir.Op, args ...*term) *term {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.operand(op)
	}
	text := strings.Join(texts, " "+string(op)+" ")
	if len(args) == 1 {
		text += " " + string(op)
	}
	t := compound(string(op), text, args...)
	t.infix = true
	return t
}

func (t *term) operand(of ir.Op) string {
	if !t.infix || isConnective(of) && !isConnective(ir.Op(t.head)) {
		return t.text
	}
	return "(" + t.text + ")"
}

func isConnective(op ir.Op) bool { return op == ir.OpAnd || op == ir.OpOr }

func (t *term) is(op ir.Op) bool { return t.head == string(op) }

func (t *term) isEmptyText() bool {
	return t.literal != nil && !t.literal.Null && t.literal.Type.Base == ir.Varchar && t.literal.Text == ""
}

// parts lists the operands of an associative operator, or the term itself.
func (t *term) parts(op ir.Op) []*term {
	if t.is(op) {
		return t.args
	}
	return []*term{t}
}

func (t *term) withNulls(passes bool) *term {
	marked := *t
	marked.passesNulls = marked.passesNulls || passes
	return &marked
}

func texts(terms []*term) []string {
	all := make([]string, len(terms))
	for i, t := range terms {
		all[i] = t.text
	}
	return all
}

func list(terms []*term) string { return strings.Join(texts(terms), ", ") }

// sorted puts constants last.
func sorted(terms []*term) []*term {
	return slices.SortedStableFunc(slices.Values(terms), func(a, b *term) int {
		if (a.literal == nil) != (b.literal == nil) {
			return map[bool]int{true: -1, false: 1}[a.literal == nil]
		}
		return strings.Compare(a.text, b.text)
	})
}

func distinct(terms []*term) []*term {
	return slices.CompactFunc(sorted(terms), func(a, b *term) bool { return a.text == b.text })
}

func constant(literal *ir.Literal) *term {
	text := literal.Text
	switch {
	case literal.Null:
		text = "null"
	case literal.Type.IsNumeric():
		if number, ok := new(big.Rat).SetString(text); ok {
			places, _ := number.FloatPrec()
			text = number.FloatString(places)
		}
	case literal.Type.IsTemporal():
		text = "'" + strings.TrimSuffix(text, " 00:00:00") + "'"
	case literal.Type.Base != ir.Boolean:
		text = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return &term{text: text, literal: literal}
}

// keepsNull reports whether a term is null wherever all the sources' columns are.
func (t *term) keepsNull() bool {
	switch t.head {
	case "":
		return len(t.sources) > 0
	case "coalesce", "case", "concat_ws", "exists", "greatest", "least", string(ir.OpIsNull), string(ir.OpIsNotNull),
		string(ir.OpSame), string(ir.OpDiffers), string(ir.OpAnd), string(ir.OpOr):
		return false
	case "group", "window", ifMatched:
		return true
	}
	return slices.ContainsFunc(t.args, (*term).keepsNull)
}

// dependsOnlyOn reports whether a term is a function of some values.
func (t *term) dependsOnlyOn(values map[string]bool) bool {
	return values[t.text] || t.literal != nil ||
		len(t.args) > 0 && t.head != "group" && t.head != "window" && !slices.ContainsFunc(t.args, func(arg *term) bool { return !arg.dependsOnlyOn(values) })
}
