package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostTexts keeps an array within what Trino can construct.
const mostTexts = 200

// withTextKeys puts one condition in place of all those that fold texts in the same way, so that each side spells the fold once.
func withTextKeys(rows, stored ir.Stream, conditions load.Conditions) (_, _ ir.Stream, fewer load.Conditions) {
	for len(conditions) > 0 {
		first := conditions[0]
		var alike, rest load.Conditions
		for _, c := range conditions {
			if fold := foldOf(c); fold != nil && slices.Equal(fold, foldOf(first)) && len(alike) < mostTexts {
				alike = append(alike, c)
			} else {
				rest = append(rest, c)
			}
		}
		if len(alike) < 2 {
			fewer, conditions = append(fewer, first), conditions[1:]
			continue
		}
		var given, held []ir.Expr
		for _, c := range alike {
			given, held = append(given, c.Given[0]), append(held, load.ColumnOf(stored, c.Column))
		}
		name := stored.FreeName("text_key")
		stored = stored.Add(name, ir.Value{Expr: textKey(held, foldOf(first))})
		var sought *ir.Column
		rows, sought = rows.Compute(name, textKey(given, foldOf(first)))
		fewer, conditions = append(fewer, load.Condition{
			Term: load.Term{Column: name, Op: ir.OpEq}, Sought: []*ir.Column{sought}, Compared: func(key ir.Expr) ir.Expr { return key },
		}), rest
	}
	return rows, stored, fewer
}

// foldOf describes how a condition folds the letters of a text. It is nil for one that does not.
func foldOf(c load.Condition) []ir.Option {
	probe := load.Probe(c.TableColumn)
	limits, ok := table.Comparison(c.Compared(probe), probe)
	if !ok || len(limits) == 0 || limits[0].Name != "alphabet" || ir.TypeOf(c.Given[0]).Base != ir.Varchar {
		return nil
	}
	return limits
}

func textKey(texts []ir.Expr, fold []ir.Option) ir.Expr {
	plain := make([]ir.Expr, len(texts))
	for i, text := range texts {
		if call, ok := text.(*ir.Call); ok && call.Func == "nullif" && load.Same(call.Args[1], ir.Text("")) {
			plain[i] = call.Args[0]
		}
	}
	if !slices.Contains(plain, nil) {
		texts, fold = plain, append(slices.Clip(fold), ir.Option{Name: "empty_is_null", Value: true})
	}
	key := intrinsic.TextKey.Call(texts...)
	for _, option := range fold {
		key = key.With(option.Name, option.Value)
	}
	return key
}
