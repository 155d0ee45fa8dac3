package compile

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/infer"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// inferTypes lowers the estate again under assumed types, if a step waits for one.
func inferTypes(c *compilation) error {
	if !c.infers {
		return nil
	}
	return infer.Solve(c.latestRun(), func(assumed infer.Assumptions, only map[string]bool) (*infer.Run, error) {
		assume := func(table *link.Table) *catalog.Assumption { return assumed[table.Key()] }
		if c.assume = assume; only != nil {
			c.translation.LowerAround(only)
			return c.latestRun(), nil
		}
		c.translation.Lower()
		c.translation.CorrectOrder()
		run, restore := c.latestRun(), c.translation.Mark()
		run.Reinstate = func() { c.assume = assume; restore() }
		return run, nil
	})
}

func (c *compilation) latestRun() *infer.Run {
	result := c.translation.Result
	run := &infer.Run{Clues: result.Clues}
	for _, table := range result.Estate.Tables {
		met := infer.Table{Last: table.Last}
		if table.Name.Connection != ir.FileConnection && table.Intake == "" && table.Connection.Unlisted() == nil {
			met.Key, met.Dialect = table.Key(), table.Connection.Kettle.Dialect
		}
		run.Tables = append(run.Tables, met)
	}
	for _, findings := range result.Findings {
		traced := map[*ir.Origin]bool{}
		for _, trace := range findings.Traces {
			run.Steps, traced[trace.Origin] = append(run.Steps, trace), true
		}
		for _, origin := range findings.Steps {
			if !traced[origin] && origin.Gap != nil {
				run.Steps = append(run.Steps, &lower.Trace{Origin: origin})
			}
		}
	}
	for _, check := range result.Estate.Checks {
		run.Asserts = append(run.Asserts, check.Assert)
	}
	return run
}
