package packs

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/macros"
)

var (
	bases = []ir.Base{
		ir.Boolean, ir.Int, ir.BigInt, ir.Decimal, ir.Double, ir.Varchar, ir.Date, ir.Time, ir.Timestamp, ir.Binary, ir.UUID, ir.Array,
	}
	operators = []ir.Op{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpNeg, ir.OpConcat, ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe,
		ir.OpSame, ir.OpDiffers, ir.OpIsNull, ir.OpIsNotNull, ir.OpIn, ir.OpBetween, ir.OpLike, ir.OpAnd, ir.OpOr, ir.OpNot,
	}
	joins = []ir.JoinKind{ir.InnerJoin, ir.LeftJoin, ir.RightJoin, ir.FullJoin, ir.CrossJoin}
	sets  = []ir.SetKind{ir.UnionAll, ir.Union, ir.Intersect, ir.IntersectAll, ir.Except, ir.ExceptAll}

	word = regexp.MustCompile(`^\w+$`)
	// plainConstant matches the constants that are printed as they are, or between quotes without any escape.
	plainConstant = regexp.MustCompile(`^(true|false|NaN|[+-]Inf|-?\d*\.?\d*([eE][+-]?\d+)?|-?\d+-\d\d-\d\d \d\d:\d\d:\d\d(\.\d*)?)$`)
	quotedBases   = []ir.Base{ir.Varchar, ir.Date, ir.Time, ir.UUID, ir.Binary}
)

// vet refuses whatever the printer would take for SQL, and whatever only the generator may make. intrinsic.Validate does the rest.
func (p *process) vet(arrived any) error {
	if err := p.faultIn(arrived); err != nil {
		return fmt.Errorf("it built invalid IR: %w", err)
	}
	return nil
}

func (p *process) faultIn(arrived any) error {
	switch node := arrived.(type) {
	case ir.Base:
		return among(node, bases)
	case ir.Op:
		return among(node, operators)
	case ir.JoinKind:
		return among(node, joins)
	case ir.SetKind:
		return among(node, sets)
	case *ir.Handwritten, *ir.Origin, *ir.Table:
		return fmt.Errorf("only the generator makes a %T", node)
	case *ir.Named:
		if node.Origin != nil {
			return errors.New("only the generator gives rows an origin")
		}
	case *ir.Literal:
		if !node.Null && !slices.Contains(quotedBases, node.Type.Base) && !plainConstant.MatchString(node.Text) {
			return fmt.Errorf("%q is no %s", node.Text, node.Type)
		}
	case *ir.Macro:
		if _, err := fs.Stat(macros.Files, node.Name+".sql"); err != nil && p.macros[node.Name+".sql"] == nil && intrinsic.Of(node) == nil {
			return fmt.Errorf("there is no macro %s", node.Name)
		}
		if slices.ContainsFunc(node.Options, func(option ir.Option) bool { return !word.MatchString(option.Name) || option.Value == nil }) {
			return fmt.Errorf("an option of %s lacks a plain name or a value", node.Name)
		}
	case *diag.Gap:
		if node.Code == nil || node.Code.Cause == "" {
			return errors.New("a gap needs a code with a cause")
		}
	}
	return nil
}

func among[T ~string](given T, known []T) error {
	if !slices.Contains(known, given) {
		return fmt.Errorf("%q is no %T", given, given)
	}
	return nil
}
