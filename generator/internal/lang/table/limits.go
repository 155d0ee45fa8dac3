package table

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// IsDeclared reports whether a load can cast to a table's types, since all of them are known.
func IsDeclared(schema *ir.Schema) bool {
	return schema.Closed && !slices.ContainsFunc(schema.Columns, func(c ir.TableColumn) bool { return !c.Type.Known() || c.Type.Base == ir.Array })
}

// Unchecked takes off a stored value what a load does to every value of its column: the checks, and the cast to its type.
// A cast that rounds a decimal stays, since the planner's passes look for those.
func Unchecked(stored ir.Expr, to ir.Type) (value ir.Expr, limits []ir.Option) {
	if check, ok := intrinsic.Store.Match(stored); ok {
		stored = check.Args[0]
		limits = slices.DeleteFunc(slices.Clone(check.Options), func(o ir.Option) bool { return o.Name == "column" })
	}
	if cast, ok := stored.(*ir.Cast); ok && !cast.Try && cast.Type.SameStorage(to) && ir.TypeOf(cast.Value).Scale <= to.Scale {
		stored = cast.Value
	}
	return stored, limits
}

// WithoutFraction takes off a time the call that cuts or rounds its second, and gives that as limits.
func WithoutFraction(moment ir.Expr) (value ir.Expr, limits []ir.Option) {
	if call, ok := intrinsic.SecondFraction.Match(moment); ok {
		return call.Args[0], call.Options
	}
	if call, ok := moment.(*ir.Call); ok && call.Func == "date_trunc" && isText(call.Args[0], "second") {
		return call.Args[1], []ir.Option{{Name: "digits", Value: 0}, {Name: "cut", Value: true}}
	}
	return moment, nil
}

// Comparison gives as limits the form in which a column is compared. It reports false for one that no limits describe.
func Comparison(form ir.Expr, column *ir.Column) (limits []ir.Option, ok bool) {
	if fold, folds := intrinsic.Fold.Match(form); folds {
		alphabet := ir.Option{Name: "alphabet", Value: "general"}
		if i := slices.IndexFunc(fold.Options, func(o ir.Option) bool { return o.Name == alphabet.Name }); i >= 0 {
			alphabet = fold.Options[i]
		}
		form, limits = fold.Args[0], []ir.Option{alphabet}
	} else if call, isCall := form.(*ir.Call); isCall && call.Func == "lower" {
		form, limits = call.Args[0], []ir.Option{{Name: "ignores_case", Value: true}}
	}
	if call, isCall := form.(*ir.Call); isCall && call.Func == "rtrim" && len(call.Args) == 2 && isText(call.Args[1], " ") {
		form, limits = call.Args[0], append(limits, ir.Option{Name: "ignores_blanks", Value: true})
	}
	return limits, form == column
}

func isText(e ir.Expr, text string) bool {
	literal, ok := ir.AsLiteral(e)
	return ok && !literal.Null && literal.Text == text
}

// WithLimits returns a list in which a column has some more limits.
func WithLimits(all []ir.Limits, column string, more ...ir.Option) []ir.Limits {
	if len(more) == 0 {
		return all
	}
	i := slices.IndexFunc(all, func(limits ir.Limits) bool { return limits.Column == column })
	if all = slices.Clone(all); i < 0 {
		return append(all, ir.Limits{Column: column, Options: more})
	}
	more = slices.DeleteFunc(slices.Clone(more), func(o ir.Option) bool { return slices.Contains(all[i].Options, o) })
	all[i] = ir.Limits{Column: column, Options: slices.Concat(all[i].Options, more)}
	return all
}
