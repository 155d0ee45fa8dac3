package intrinsic

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Validate is ir.Validate, and also holds each call of an intrinsic against the table.
func Validate(rows ir.Relation, columns ...*ir.Column) error {
	return ir.ValidateWith(Check, rows, columns...)
}

// Check returns the first way in which a call differs from its entry in the table. It accepts any call of a pack's own macro.
func Check(call *ir.Macro) error {
	f := Of(call)
	if f == nil {
		return nil
	}
	args, options := f.optionsByName(call)
	if err := f.checkArgs(args); err != nil {
		return err
	}
	return f.checkOptions(options)
}

// optionsByName separates a call's arguments from its options. As in Jinja, a whole number after the last argument is the first option.
func (f *Func) optionsByName(call *ir.Macro) ([]ir.Expr, []ir.Option) {
	if count := len(f.Args); len(call.Args) == count+1 && len(f.Options) > 0 {
		if literal, ok := ir.AsLiteral(call.Args[count]); ok {
			if n, err := strconv.Atoi(literal.Text); err == nil && literal.Type.IsWhole() {
				return call.Args[:count], append([]ir.Option{{Name: f.Options[0].Name, Value: n}}, call.Options...)
			}
		}
	}
	return call.Args, call.Options
}

func (f *Func) checkArgs(given []ir.Expr) error {
	if len(given) > len(f.Args) && !f.Variadic {
		return fmt.Errorf("%s is given %d arguments, and takes %d", f.Macro, len(given), len(f.Args))
	}
	for i, arg := range f.Args {
		switch {
		case i >= len(given) && !arg.Optional:
			return fmt.Errorf("%s lacks the argument %s", f.Macro, arg.Name)
		case i < len(given) && !arg.Family.admits(ir.TypeOf(given[i])):
			return fmt.Errorf("the argument %s of %s must be %s, and is of type %s", arg.Name, f.Macro, arg.Family, ir.TypeOf(given[i]))
		}
	}
	return nil
}

func (f *Func) checkOptions(given []ir.Option) error {
	for _, option := range given {
		i := slices.IndexFunc(f.Options, func(known Option) bool { return known.Name == option.Name })
		if i < 0 {
			return fmt.Errorf("%s has no option %s", f.Macro, option.Name)
		}
		if want := f.Options[i].Type; reflect.TypeOf(option.Value) != want {
			return fmt.Errorf("the option %s of %s must be of type %s, and is of type %T", option.Name, f.Macro, want, option.Value)
		}
	}
	for _, option := range f.Options {
		if option.Required && !slices.ContainsFunc(given, func(o ir.Option) bool { return o.Name == option.Name }) {
			return fmt.Errorf("%s lacks the option %s", f.Macro, option.Name)
		}
	}
	return nil
}

// admits reports whether a type is of the family. An unknown type may turn out to be.
func (f Family) admits(t ir.Type) bool {
	switch {
	case f == AnyType, !t.Known():
		return true
	case f == Texts:
		return t.Base == ir.Varchar
	case f == Numbers:
		return t.IsNumeric()
	case f == Moments:
		return t.IsTemporal() || t.Base == ir.Time
	}
	return t.Base == ir.Array
}
