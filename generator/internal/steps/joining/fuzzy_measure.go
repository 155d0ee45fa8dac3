package joining

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// likeness is a family of Fuzzy match's algorithms.
type likeness int

const (
	// distance counts edits, similarity is a share from 0 to 1, and sound is a code that must be equal.
	distance likeness = iota
	similarity
	sound
)

// algorithm prepares each text alone, and then measures a lookup text against a sought one.
type algorithm struct {
	likeness likeness
	// kind is the type of the measure's field.
	kind    ir.Kind
	prepare func(text ir.Expr) ir.Expr
	measure func(stored, sought ir.Expr) ir.Expr
}

// algorithmNamed takes any name that Kettle does not know for Levenshtein, as Kettle does. The error is a gap.
func algorithmNamed(name string, heedsCase bool) (algorithm, error) {
	inHalves := func(change func(ir.Expr) ir.Expr) func(ir.Expr) ir.Expr {
		return func(text ir.Expr) ir.Expr { return intrinsic.Halves.Call(change(text)) }
	}
	by := func(f *intrinsic.Func) func(a, b ir.Expr) ir.Expr {
		return func(a, b ir.Expr) ir.Expr { return f.Call(a, b) }
	}
	inCase := value.Lower
	if heedsCase {
		inCase = func(text ir.Expr) ir.Expr { return text }
	}
	switch strings.ToLower(name) {
	case "dameraulevenshtein":
		return algorithm{distance, ir.KindInteger, inHalves(inCase), by(intrinsic.DamerauLevenshtein)}, nil
	case "needlemanwunsch":
		// With Kettle's costs it is Levenshtein's distance, and never heeds case.
		lower := func(text ir.Expr) ir.Expr { return ir.Func("lower", ir.Varchar.Type(), inCase(text)) }
		return algorithm{distance, ir.KindString, inHalves(lower), by(intrinsic.Levenshtein)}, nil
	case "jaro":
		return algorithm{similarity, ir.KindNumber, inHalves(value.Lower), by(intrinsic.Jaro)}, nil
	case "jarowinkler":
		winkler := func(a, b ir.Expr) ir.Expr { return intrinsic.Jaro.Call(a, b).With("winkler", true) }
		return algorithm{similarity, ir.KindNumber, inHalves(value.Lower), winkler}, nil
	case "pairsimilarity":
		return algorithm{similarity, ir.KindNumber, inHalves(value.Upper), by(intrinsic.PairSimilarity)}, nil
	case "soundex":
		return algorithm{likeness: sound, kind: ir.KindString, prepare: func(text ir.Expr) ir.Expr { return intrinsic.Soundex.Call(text) }}, nil
	case "refinedsoundex":
		refined := func(text ir.Expr) ir.Expr { return intrinsic.Soundex.Call(text).With("refined", true) }
		return algorithm{likeness: sound, kind: ir.KindString, prepare: refined}, nil
	case "metaphone":
		return algorithm{likeness: sound, kind: ir.KindString, prepare: func(text ir.Expr) ir.Expr { return intrinsic.Metaphone.Call(text) }}, nil
	case "doublemataphone":
		return algorithm{}, diag.Construct.Gapf("no SQL is known for Double Metaphone")
	}
	return algorithm{distance, ir.KindInteger, inHalves(inCase), by(intrinsic.Levenshtein)}, nil
}
