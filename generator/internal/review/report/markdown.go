package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

// mostNamed is how many tables or steps one line names.
const mostNamed = 5

var backticks = regexp.MustCompile("`+")

// fence is a run of backticks that is longer than any in a text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// code keeps a file's text from being read as Markdown, HTML or a mention.
func code(text string) string {
	text = strings.TrimSpace(pipeline.Printable(text))
	if quote := fence(text, 1); len(quote) > 1 || text == "" {
		return quote + " " + text + " " + quote
	}
	return "`" + text + "`"
}

// cell is code in a table, where a bar ends the cell even inside backticks.
func cell(text string) string { return strings.ReplaceAll(code(text), "|", `\|`) }

func named(ids []string, name func(string) string) string {
	var names []string
	for _, id := range ids[:min(len(ids), mostNamed)] {
		names = append(names, name(id))
	}
	if more := len(ids) - mostNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

// Markdown writes the report for a pull request or a wiki. What a reviewer needs first comes first.
func (r *Report) Markdown(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "# Pentaho translation of %s\n\n**%s.** %s.\n", code(r.Project), r.Summary.tables(), r.Summary.steps())
	section(&text, "## Warnings\n", r.Warnings, len(r.Warnings), func(warning string) string { return "- " + code(warning) })
	section(&text, "## Blockers\n\n| frees | blocks | blocker | cause | where |\n|--:|--:|---|---|---|", r.Blockers, len(r.Blockers), func(b *Blocker) string {
		where := named(b.Steps, func(id string) string { return cell(r.where(id)) })
		return fmt.Sprintf("| %d | %d%s | %s | %s, %s | %s |", b.Frees, len(b.Tables), b.exports(", and "), cell(b.Title), b.Cause, b.Code, where)
	})
	section(&text, "## Open questions\n", r.Questions, len(r.Questions), func(q *Question) string {
		return fmt.Sprintf("- %s (%s; %s%s, %s)", code(q.Text), q.Code, count(len(q.Tables), "table"), q.exports(", "), count(len(q.Steps), "step"))
	})
	row := func(t *Table) string {
		return fmt.Sprintf("| %s | %s | %s | %s |", cell(t.Name), cell(t.Model), t.status(), named(t.Reads, func(id string) string { return cell(nameOf(id)) }))
	}
	section(&text, "## Tables\n\n| table | model | status | reads |\n|---|---|---|---|", r.written(false), len(r.Tables), row)
	section(&text, "## Exported files\n\n| file | model | status | reads |\n|---|---|---|---|", r.written(true), len(r.Tables), row)
	r.markdownRewrites(&text)
	r.markdownChecklist(&text)
	r.markdownGaps(&text)
	_, err := io.WriteString(out, text.String())
	return err
}

func (r *Report) markdownRewrites(out io.Writer) {
	for i, rewrite := range r.Rewrites {
		if i == 0 {
			fmt.Fprint(out, "\n## Rewrites to read\n")
		}
		fmt.Fprintf(out, "\n### %s: %s\n\n%s\n\n", rewrite.Code, rewrite.Title, rewrite.Doc)
		for _, id := range rewrite.Steps {
			fmt.Fprintf(out, "- %s\n", code(r.where(id)))
		}
	}
}

func (r *Report) markdownChecklist(out io.Writer) {
	for i, job := range r.Checklist {
		if i == 0 {
			fmt.Fprint(out, "\n## Scheduler checklist\n\n")
		}
		fmt.Fprintf(out, "- [ ] In place of %s, run %s\n", code(nameOf(job.File)), code(job.Command))
		if job.Repeats {
			fmt.Fprint(out, "  - [ ] Repeat it on the schedule of its Start entry\n")
		}
		for _, chore := range job.Chores {
			fmt.Fprintf(out, "  - [ ] %s (%s, line %d): %s\n", code(chore.Name), code(chore.Type), chore.Line, code(strings.Join(chore.Details, "; ")))
		}
	}
}

func (r *Report) markdownGaps(out io.Writer) {
	title := "\n## Steps that are not translated\n"
	for _, step := range r.running() {
		if len(step.Settings) == 0 {
			continue
		}
		var original strings.Builder
		for _, setting := range step.Settings {
			fmt.Fprintf(&original, "%s: %s\n", setting.Name, setting.Text)
		}
		fmt.Fprintf(out, "%s\n%s: %s (%s, %s)\n\n", title, code(r.where(step.ID)), code(step.Gap.Text), step.Gap.Cause, step.Gap.Code)
		fmt.Fprintf(out, "<details><summary>Original text</summary>\n\n%[1]s\n%[2]s%[1]s\n\n</details>\n", fence(original.String(), 3), &original)
		title = ""
	}
}
