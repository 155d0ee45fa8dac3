package explain

import (
	"fmt"
	"io"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

// Print writes the explanation for a person.
func (e *Explanation) Print(out io.Writer) {
	line := func(format string, args ...any) { fmt.Fprintln(out, pipeline.Printable(fmt.Sprintf(format, args...))) }
	_, subject, _ := strings.Cut(e.ID, ":")
	switch {
	case e.Label == diag.Gapped:
		line("%s is not built: its model %s is disabled.", subject, e.Model)
	case e.Model != "":
		line("%s is built by the model %s, which is %s.", subject, e.Model, e.Label)
	case len(e.Steps) == 0:
		line("%s is a source: no step writes it.", subject)
		return
	default:
		line("%s", subject)
	}
	for _, reason := range e.Reasons {
		line("  - %s", reason)
	}
	if len(e.Sources) > 0 && e.Column != "" {
		line("Its column %s comes from %s.", e.Column, strings.Join(e.Sources, ", "))
	} else if len(e.Sources) > 0 {
		line("It comes from %s.", strings.Join(e.Sources, ", "))
	}
	for _, step := range e.Steps {
		if len(step.Claims) == 0 && e.Column != "" {
			continue
		}
		line("")
		line("%q, %s in %s: %s", step.Name, step.Type, step.File, strings.Join(append([]string{string(step.Label)}, step.Rewrites...), "; "))
		for i, claim := range step.Claims {
			line("  %s", claim.Text)
			if next := i + 1; next == len(step.Claims) || step.Claims[next].Line != claim.Line || step.Claims[next].Fragment != claim.Fragment {
				line("      %s:%d  %s", claim.File, claim.Line, claim.Fragment)
			}
		}
	}
	if len(e.Beyond) > 0 {
		line("")
		line("Not followed further: %s", strings.Join(e.Beyond, ", "))
	}
}
