package simplify

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// trait is something that holds of all the values of an expression that are not null.
type trait struct {
	kind   fact.Kind
	length int
}

var (
	notEmpty   = trait{kind: fact.NotEmpty}
	ascii      = trait{kind: fact.ASCII}
	trimmed    = trait{kind: fact.Trimmed}
	wholeText  = trait{kind: fact.Whole}
	numberText = trait{kind: fact.Number}
	// These two are only derived. No fact states them.
	digitsOnly = trait{kind: "digits"}
	infallible = trait{kind: "infallible"}
)

func fitting(length int) trait { return trait{fact.Fits, length} }

// mostDigits is the number of digits that any bigint holds.
const mostDigits = 18

var (
	digitsPattern = regexp.MustCompile(`^[0-9]*$`)
	wholePattern  = regexp.MustCompile(`^-?[0-9]{1,18}$`)
	numberPattern = regexp.MustCompile(`^-?[0-9]{1,18}(\.[0-9]{1,18})?$`)
	// numericMask matches the masks of dates that give digits alone.
	numericMask = regexp.MustCompile(`^(yyyy|yy|MM|dd|HH|hh|mm|ss|SSS)+$`)
)

func (t trait) holdsOf(text string) bool {
	switch t.kind {
	case fact.NotEmpty:
		return text != ""
	case fact.ASCII:
		return len(text) == utf8.RuneCountInString(text) && utf8.ValidString(text)
	case fact.Trimmed:
		return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) == text
	case fact.Fits:
		return utf8.RuneCountInString(text) <= t.length
	case fact.Whole:
		return wholePattern.MatchString(text)
	case fact.Number:
		return numberPattern.MatchString(text)
	}
	return digitsPattern.MatchString(text)
}

// has proves a trait of a text.
func (k *knowledge) has(expr ir.Expr, wanted trait) proof {
	ofEach := func(e ir.Expr) proof { return k.has(e, wanted) }
	if ir.IsNullLiteral(expr) || wanted == notEmpty && emptiedText(expr) != nil {
		return sure
	}
	if ir.TypeOf(expr).Base != ir.Varchar {
		return proof{}
	}
	switch e := expr.(type) {
	case *ir.Literal:
		return sureIf(wanted.holdsOf(e.Text))
	case *ir.Column:
		return k.remembered(e, wanted, func(from *origin) proof {
			if from.version != nil {
				return k.storedHas(from, wanted)
			}
			return sureIf(from.sources != nil).and(forAll(from.sources, ofEach))
		})
	}
	if alternatives, ok := choices(expr); ok {
		return forAll(alternatives, ofEach)
	}
	if found := k.computedHas(expr, wanted); found.holds || wanted != wholeText && wanted != numberText {
		return found
	}
	longest, isBounded := k.longest(expr)
	return sureIf(isBounded && longest <= mostDigits).and(k.has(expr, digitsOnly)).and(k.has(expr, notEmpty))
}

func (k *knowledge) storedHas(from *origin, wanted trait) proof {
	switch declared := from.declared; {
	case wanted == digitsOnly:
		return proof{}
	case wanted.kind == fact.Fits && declared.Length.Set && declared.Length.N <= wanted.length:
		return sure
	}
	return k.ask(from.version, fact.Fact{Kind: wanted.kind, Columns: []string{from.declared.Name}, Length: wanted.length})
}

func (k *knowledge) computedHas(expr ir.Expr, wanted trait) proof {
	operands := ir.Operands(expr)
	ofEach := func(e ir.Expr) proof { return k.has(e, wanted) }
	_, isConcatenation := operation(expr, ir.OpConcat)
	_, isTrim := call(expr, "trim", "ltrim", "rtrim")
	_, isPiece := call(expr, "substr")
	_, isCaseChange := call(expr, "upper", "lower")
	if longest, isBounded := k.longest(expr); wanted.kind == fact.Fits && isBounded && longest <= wanted.length {
		return sure
	}
	switch {
	case isConcatenation && wanted == notEmpty:
		return forAny(operands, ofEach)
	case isConcatenation && (wanted == ascii || wanted == digitsOnly):
		return forAll(operands, ofEach)
	case isTrim || isPiece || intrinsic.Calls(expr, intrinsic.Trim, intrinsic.BlankAsEmpty):
		if wanted == ascii || wanted == digitsOnly || wanted.kind == fact.Fits {
			return ofEach(operands[0])
		}
	case isCaseChange && (wanted == ascii || wanted == notEmpty), intrinsic.Calls(expr, intrinsic.Upper, intrinsic.Lower) && wanted == notEmpty:
		return ofEach(operands[0])
	case intrinsic.Calls(expr, intrinsic.FormatDate):
		mask, _ := optionOf[string](expr.(*ir.Macro), "mask")
		return sureIf(wanted == ascii && ascii.holdsOf(mask) || wanted == notEmpty && strings.Trim(mask, "'") != "" ||
			(wanted == digitsOnly || wanted == trimmed) && isNumericMask(mask))
	case isNumberAsText(expr):
		return sureIf(wanted == ascii || wanted == notEmpty || wanted == trimmed ||
			wanted == digitsOnly && ir.TypeOf(operands[0]).IsWhole() && k.spanOf(operands[0]).least >= 0)
	case intrinsic.Calls(expr, intrinsic.DoubleText, intrinsic.SQLTimestampText):
		return sureIf(wanted == ascii || wanted == notEmpty || wanted == trimmed)
	case intrinsic.Calls(expr, intrinsic.FormatNumber):
		return sureIf(wanted == notEmpty)
	}
	return proof{}
}

func isNumericMask(mask string) bool {
	return numericMask.MatchString(mask) && !strings.Contains(mask, "MMM")
}

func isNumberAsText(e ir.Expr) bool {
	cast, ok := e.(*ir.Cast)
	return ok && !cast.Try && ir.TypeOf(cast.Value).IsExact()
}

// longest bounds the length of a text that is put together from constants, dates and numbers.
func (k *knowledge) longest(expr ir.Expr) (length int, isBounded bool) {
	parts, isChoice := choices(expr)
	if joined, ok := operation(expr, ir.OpConcat); ok {
		parts = joined.Args
	} else if !isChoice {
		return k.longestPiece(expr)
	}
	for _, part := range parts {
		own, ok := k.longest(part)
		if !ok {
			return 0, false
		}
		if isChoice {
			length = max(length, own)
		} else {
			length += own
		}
	}
	return length, true
}

func (k *knowledge) longestPiece(expr ir.Expr) (length int, isBounded bool) {
	if literal, ok := expr.(*ir.Literal); ok {
		return utf8.RuneCountInString(literal.Text), literal.Type.Base == ir.Varchar
	}
	if format, ok := intrinsic.FormatDate.Match(expr); ok {
		mask, _ := optionOf[string](format, "mask")
		return len(mask), isNumericMask(mask)
	}
	if isNumberAsText(expr) && ir.TypeOf(ir.Operands(expr)[0]).IsWhole() {
		return k.spanOf(ir.Operands(expr)[0]).longestText()
	}
	return 0, false
}
