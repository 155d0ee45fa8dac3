package diff

import (
	"fmt"
	"io"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

const mostDetails = 20

// Print writes the diff for a person.
func (d *Diff) Print(out io.Writer) {
	line := func(format string, args ...any) { fmt.Fprintln(out, pipeline.Printable(fmt.Sprintf(format, args...))) }
	line("--- %s (%s)", d.Old.Name, d.Old.Language)
	line("+++ %s (%s)", d.New.Name, d.New.Language)
	if len(d.Changes) == 0 {
		line("No change in meaning.")
	}
	for _, change := range d.Changes {
		sign, text := map[string]string{"added": "+", "removed": "-"}[change.Change], change.Text
		if change.Where != "" {
			text += ", " + change.Where
		}
		if change.Sink != "" {
			text += ", for " + change.Sink
		}
		line("%s %s: %s", sign, change.Kind, text)
		line("      %s:%d %q", change.File, change.Line, change.Step)
		for _, detail := range change.Details[:min(len(change.Details), mostDetails)] {
			line("      %s %s", sign, detail)
		}
		if more := len(change.Details) - mostDetails; more > 0 {
			line("      and %d more lines, which --json has", more)
		}
	}
	for _, note := range d.Notes {
		line("note: %s", note)
	}
}
