package lower

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

// checkEachFile has intake look for the file that a field names on each of some constant rows. The error is a gap.
func (t *transformation) checkEachFile(s *step, flow *rules.Flow, name string) error {
	field, err := flow.Input.Field(name)
	if err != nil {
		return err
	}
	names, err := newSpelling(flow.Input.Rows, s.Variables).onEachRow(flow.Input, field.Column)
	if err != nil {
		return err
	} else if len(names) == 0 {
		return diag.Construct.Gapf("the field %q names its files during the run", field.Name)
	}
	var answers []ir.When
	for i, path := range names {
		if err := t.checkFiles(s, flow, feed.Check{Sources: []feed.Source{{Path: path}}}); err != nil {
			return err
		}
		t.outcome.FileCheck.Hoped = true
		t.outcome.FileCheck = nil // It chooses no branch of the job.
		if i < len(names)-1 {
			answers = append(answers, ir.When{If: ir.Eq(flow.Input.Order.All()[0].Value, ir.Whole(int64(i+1))), Then: flow.FilesPass})
		}
	}
	flow.FilesPass = ir.Choose(answers, flow.FilesPass)
	return nil
}
