package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

const mostInTerminal = 10

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func (s Summary) tables() string {
	text := fmt.Sprintf("%d of %s build", s.Stored.Built, count(s.Stored.Total, "target table"))
	if s.Verified > 0 {
		text += fmt.Sprintf(", and %d verified against Kettle's rows", s.Verified)
	}
	if s.Exported.Total > 0 {
		text += fmt.Sprintf(". %d of %s build as tables", s.Exported.Built, count(s.Exported.Total, "exported file"))
	}
	return text
}

func (s Summary) steps() string {
	var parts []string
	for _, label := range diag.Labels() {
		if s.Steps[label] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", s.Steps[label], label))
		}
	}
	if s.NeverRun > 0 || len(parts) == 0 {
		parts = append(parts, fmt.Sprintf("%d never run", s.NeverRun))
	}
	return "Steps: " + strings.Join(parts, ", ")
}

func (w Waiting) exports(lead string) string {
	if len(w.Exports) == 0 {
		return ""
	}
	return lead + count(len(w.Exports), "exported file")
}

func (t *Table) status() string {
	switch {
	case t.Label == diag.Gapped:
		return "disabled"
	case t.Verified:
		return string(t.Label) + ", verified"
	}
	return string(t.Label)
}

// Text writes the report for a terminal.
func (r *Report) Text(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s.\n%s.\n", r.Summary.tables(), r.Summary.steps())
	section(&text, "Blockers, by tables freed (freed, blocked)", r.Blockers, mostInTerminal, func(b *Blocker) string {
		return fmt.Sprintf("%4d %4d  %s (%s, %s)%s", b.Frees, len(b.Tables), b.Title, b.Cause, b.Code, b.exports("; blocks "))
	})
	section(&text, "Open questions, by tables that wait", r.Questions, mostInTerminal, func(q *Question) string {
		return fmt.Sprintf("%4d  %s (%s)%s", len(q.Tables), q.Text, q.Code, q.exports("; blocks "))
	})
	section(&text, "Rewrites to read, by steps", r.Rewrites, len(r.Rewrites), func(w *Rewrite) string {
		return fmt.Sprintf("%4d  %s %s", len(w.Steps), w.Code, w.Title)
	})
	var chores []string
	for _, job := range r.Checklist {
		for _, chore := range job.Chores {
			chores = append(chores, fmt.Sprintf("  %s (%s)", r.where(chore.Step), chore.Type))
		}
	}
	section(&text, "To move to your scheduler", chores, mostInTerminal, func(chore string) string { return chore })
	line := func(t *Table) string { return fmt.Sprintf("  %-19s  %s (%s)", t.status(), t.Name, t.Model) }
	section(&text, "Tables", r.written(false), len(r.Tables), line)
	section(&text, "Exported files", r.written(true), len(r.Tables), line)
	_, err := io.WriteString(out, text.String())
	return err
}

func section[T any](out io.Writer, title string, items []T, most int, line func(T) string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s\n", title)
	for _, item := range items[:min(len(items), most)] {
		fmt.Fprintln(out, pipeline.Printable(line(item)))
	}
	if more := len(items) - most; more > 0 {
		fmt.Fprintf(out, "      and %d more, which the other formats list\n", more)
	}
}
