package symexec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// spelling is the same for two expressions only if they have the same value in each row.
func spelling(e ir.Expr) string {
	var text strings.Builder
	ir.Walk(e, func(e ir.Expr) {
		var head any = fmt.Sprintf("%p", e)
		switch e := e.(type) {
		case *ir.Literal:
			head = []any{e.Null, e.Text}
		case *ir.Operation:
			head = e.Op
		case *ir.Call:
			head = e.Func
		case *ir.Macro:
			if !intrinsic.Calls(e, intrinsic.Random) {
				head = []any{e.Name, e.Options}
			}
		case *ir.Cast:
			head = e.Try
		case *ir.Case, *ir.Conversion:
			head = nil
		}
		fmt.Fprintf(&text, "%T %#v %s %d;", e, head, ir.TypeOf(e), len(ir.Operands(e)))
	})
	return text.String()
}

// describe names a value that no variable holds, after the first column that it reads and what it does to that.
func describe(e ir.Expr) string {
	subject, action := "", "value"
	ir.Walk(e, func(e ir.Expr) {
		if column, ok := e.(*ir.Column); ok && subject == "" {
			subject, _, _ = strings.Cut(column.Name, "_")
		}
	})
	switch e := e.(type) {
	case *ir.Macro:
		action = e.Name[strings.LastIndexByte(e.Name, '_')+1:]
	case *ir.Window:
		if action = e.Func; len(e.Args) == 0 {
			return action
		}
	}
	if ir.TypeOf(e).Base == ir.Boolean {
		action = "test"
	}
	return strings.TrimPrefix(subject+"_"+action, "_")
}

// The rows are numbered once where at least manyWindows would each list more than longOrder sort keys.
const (
	manyWindows = 3
	longOrder   = 2
)

// numberedOnce lets the windows that follow the rows in one long order follow a row number instead.
func numberedOnce(bindings []ir.Binding) []ir.Binding {
	var order []ir.SortKey
	var windows []int
	isSame := func(a, b ir.SortKey) bool {
		return a.Descending == b.Descending && a.NullsFirst == b.NullsFirst && a.AsJava == b.AsJava && spelling(a.Value) == spelling(b.Value)
	}
	for i, binding := range bindings {
		window, ok := binding.Value.(*ir.Window)
		if ok && len(window.Order) > longOrder && !seesTies(window) && (order == nil || slices.EqualFunc(order, window.Order, isSame)) {
			order, windows = window.Order, append(windows, i)
		}
	}
	if len(windows) < manyWindows {
		return bindings
	}
	position := ir.Bind("row_position", ir.RowNumber(order))
	for _, i := range windows {
		window := *bindings[i].Value.(*ir.Window)
		window.Order = ir.Ascending(position.Column)
		if bindings[i].Value = &window; window.Func == "row_number" && len(window.Partition) == 0 {
			bindings[i].Value = position.Column
		}
	}
	return slices.Insert(bindings, windows[0], position)
}

// seesTies reports whether a window treats the rows that tie in its order alike.
func seesTies(window *ir.Window) bool {
	if window.Frame != nil {
		return window.Frame.Range
	}
	return !slices.Contains([]string{"lag", "row_number", "first_value"}, window.Func)
}
