package sqlgen

import (
	"fmt"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// windowWidth is how much a select must repeat of a window before a name for it is shorter.
const windowWidth = 50

func (s *scope) window(e *ir.Window) string {
	args := s.arguments(e.Func, e.Args)
	call := e.Func + bracket(args)
	if e.IgnoreNulls {
		call = jinjaExpr(s.call("kettle_ignore_nulls", jinja.String(e.Func), asArgument(args)))
	}
	parts := s.windowParts(e)
	if name := s.windows[strings.Join(parts, "\n")]; name != "" {
		return call + " over " + name
	}
	return withWindow(call+" over ", parts)
}

func withWindow(before string, parts []string) string {
	if line := before + "(" + strings.Join(parts, " ") + ")"; isShort(line) || len(parts) == 0 {
		return line
	}
	return before + "(\n" + indent(strings.Join(parts, "\n")) + "\n)"
}

func (s *scope) windowParts(e *ir.Window) (parts []string) {
	defer func(was bool) { s.isSelecting = was }(s.isSelecting)
	s.isSelecting = false
	if len(e.Partition) > 0 {
		parts = append(parts, clause("partition by", commaList(s.texts(e.Partition))))
	}
	order := s.orderBy(e.Order)
	if order != "" {
		parts = append(parts, order)
	}
	if needsFrame(e, order != "") {
		parts = append(parts, frame(e.Frame))
	}
	return parts
}

// needsFrame reports whether SQL's default frame would give another value.
func needsFrame(e *ir.Window, isOrdered bool) bool {
	f := e.Frame
	switch {
	case f == nil:
		return false
	case f.From != ir.FirstRow:
		return true
	case e.Func == "first_value" && !e.IgnoreNulls:
		return f.To < 0
	}
	return (!f.Range || f.To != 0) && (isOrdered || f.To != ir.LastRow)
}

func frame(f *ir.Frame) string {
	bound := func(offset int) string {
		switch {
		case offset == ir.FirstRow:
			return "unbounded preceding"
		case offset == ir.LastRow:
			return "unbounded following"
		case offset < 0:
			return fmt.Sprintf("%d preceding", -offset)
		case offset > 0:
			return fmt.Sprintf("%d following", offset)
		}
		return "current row"
	}
	unit := "rows"
	if f.Range {
		unit = "range"
	}
	if f.To == 0 {
		return unit + " " + bound(f.From)
	}
	return unit + " between " + bound(f.From) + " and " + bound(f.To)
}

// nameWindows names the windows that a select list repeats, or that would break up a larger expression, and gives their definitions.
func (s *scope) nameWindows(list selection) (definitions []string) {
	if !s.block.windowed || s.block.limit != nil || s.outer != nil {
		return nil
	}
	s.windows = map[string]string{}
	repeats := map[string]int{}
	var whole ir.Expr
	note := func(e ir.Expr) {
		window, ok := e.(*ir.Window)
		if !ok || ir.Contains[*ir.Subquery](window) {
			return
		}
		parts := s.windowParts(window)
		text := strings.Join(parts, "\n")
		isInTheWay := e != whole && strings.Contains(s.window(window), "\n")
		if repeats[text]++; s.windows[text] == "" && (isInTheWay || (repeats[text]-1)*len(text) >= windowWidth) {
			// DuckDB wants the names to differ throughout a query.
			s.windows[text] = identifier(s.printer.coin(s.windowName(window)))
			definitions = append(definitions, withWindow(s.windows[text]+" as ", parts))
		}
	}
	for _, out := range list.outputs {
		if out.column != nil {
			whole = s.block.spelledOut(out.column)
			ir.Walk(whole, note)
		}
	}
	return definitions
}

func (s *scope) windowName(e *ir.Window) string {
	name := "in_order"
	if mentioned := s.printer.plan.Mentions(&ir.Window{Partition: e.Partition}); len(mentioned) > 0 {
		name = "by_" + plan.Tail(s.block.slots[mentioned[0]].name, partWidth)
	}
	switch {
	case !needsFrame(e, len(e.Order) > 0) || e.Frame.From != ir.FirstRow || e.Frame.To > 0:
		return name
	case e.Frame.To < 0:
		return name + "_before"
	}
	return name + "_so_far"
}
