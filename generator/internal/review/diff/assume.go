package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/infer"
)

// lowerWithInference lowers both sides under the same assumptions, which rest on the evidence of both.
func (c *comparison) lowerWithInference() error {
	first, err := c.lower(nil, nil)
	if err == nil {
		c.assumed, err = infer.Guess(first, c.lower)
	}
	return err
}

// lower takes tables of one bare name for the same, since the sides may have them on different connections.
func (c *comparison) lower(assumed infer.Assumptions, _ map[string]bool) (*infer.Run, error) {
	first, second := c.old, c.new
	if first.sql != nil {
		first, second = second, first
	}
	if err := first.lower(c.inventory, assumed); err != nil {
		return nil, err
	}
	if err := second.lower(c.known(first), assumed); err != nil {
		return nil, err
	}
	run := &infer.Run{}
	for _, s := range c.sides() {
		run.Clues = append(run.Clues, s.Clues...)
		for _, table := range s.Tables {
			met := infer.Table{Key: pipeline.AssumedKey(table.Name), Last: table.Last}
			if table.Connection != nil {
				met.Dialect = table.Connection.Dialect
			}
			run.Tables = append(run.Tables, met)
		}
		for _, step := range s.Steps {
			run.Steps = append(run.Steps, &step.Trace)
		}
	}
	return run, nil
}

// known lists the tables among which a side's SQL finds its own: those of the other side first.
func (c *comparison) known(other *side) []*pipeline.Table {
	if other.kettle == nil {
		return c.inventory
	}
	return slices.Concat(other.Tables, c.inventory)
}

func (c *comparison) noteAssumptions() {
	var assumed []string
	for _, key := range slices.Sorted(maps.Keys(c.assumed)) {
		for _, column := range c.assumed[key].Columns {
			if column.Type.Known() {
				table := cmp.Or(strings.TrimPrefix(key, "."), resultName)
				assumed = append(assumed, fmt.Sprintf("%s.%s %s", table, strings.ToLower(column.Name), column.Type))
			}
		}
	}
	if slices.Sort(assumed); len(assumed) > 0 {
		c.note("Nothing describes these columns, so their types are assumed: %s.", strings.Join(assumed, ", "))
	}
}
