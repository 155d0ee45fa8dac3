package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// copies is the number of threads that run a step. A variable without a value is taken for several.
func (s *step) copies() int {
	text := s.Variables.Template(s.node.Element.Value("copies")).Fix()
	if n, err := strconv.Atoi(text); err == nil || text == "" {
		return max(n, 1)
	}
	return 2
}

func (s *step) hasFixedCopies() bool {
	text, err := s.Variables.Require(s.node.Element.Value("copies"))
	return err == nil && text == strconv.Itoa(s.copies())
}

// checkCopies allows several copies of a step where each row is treated once, and alone or in a known share. Their rows lose their order.
func (s *step) checkCopies(flow *rules.Flow) error {
	copies := s.copies()
	if copies == 1 {
		return nil
	}
	for _, h := range s.in {
		_, isSide := flow.Side[strings.ToLower(h.from.node.Name)]
		switch {
		case isSide && (h.from.distributes() || h.from.copies() > 1):
			return diag.Construct.Gapf("each of its %d copies gets only a share of the rows of %q", copies, h.from.node.Name)
		case !isSide && !h.from.distributes() && h.from.copies() != copies:
			return diag.Construct.Gapf("%q copies every row to each of its %d copies", h.from.node.Name, copies)
		}
	}
	declared := s.described.Declared
	looksAtOtherRows := func(output rules.Output) bool { return !isRowLocal(output.Stream.Rows, flow.Input.Rows) }
	changesRows := func(written rules.TableWrite) bool {
		return written.Write.Effect != ir.Append && written.Write.Effect != ir.Replace || !isRowLocal(written.Write.Rows, flow.Input.Rows)
	}
	if !declared.AllowsCopies && (declared.IsSource || declared.Blocks || slices.ContainsFunc(flow.Result.Writes, changesRows) ||
		slices.ContainsFunc(flow.Result.Outputs, looksAtOtherRows) && !s.runOnShares(flow)) {
		return diag.Construct.Gapf("it runs in %d copies, each on its own share of the rows", copies)
	}
	for i := range flow.Result.Outputs {
		stream := &flow.Result.Outputs[i].Stream
		stream.Order = stream.Order.Unsure()
	}
	return nil
}

// isRowLocal reports whether each of the rows depends on one row of the input alone.
func isRowLocal(rows, input ir.Relation) bool {
	for rows != input {
		switch rows.(type) {
		case *ir.Extend, *ir.Filter, *ir.Named, *ir.Alias, *ir.Unnest, *ir.Join:
			if slices.ContainsFunc(ir.Exprs(rows), ir.Contains[*ir.Window]) {
				return false
			}
			rows = ir.Inputs(rows)[0]
		default:
			return false
		}
	}
	return true
}
