package survey

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
)

const mostRanked = 10

// Print writes the report for a person: the tables and what they wait for, then the steps.
func (r *Report) Print(out io.Writer) {
	kinds, unreadable := map[kettle.Kind]int{}, 0
	for _, file := range r.Files {
		if kinds[file.Kind]++; file.Error != nil {
			unreadable++
		}
	}
	labels, causes := map[diag.Label]int{}, map[diag.Cause]int{}
	blockers, needs := tally{}, tally{}
	for _, step := range r.Steps {
		if labels[step.Label]++; step.Cause == nil {
			continue
		}
		causes[*step.Cause]++
		switch *step.Cause {
		case diag.Unsupported, diag.OutOfScope:
			blockers.add(fmt.Sprintf("%s: %s (%s)", step.Type, step.Reason, step.Codes[0]), step.File)
		case diag.NeedsInput:
			for _, need := range step.Needs {
				needs.add(fmt.Sprintf("%s (%s)", need, step.Codes[0]), step.File)
			}
		}
	}
	printTables(out, "tables", r.Tables)
	if len(r.Exports) > 0 {
		printTables(out, "exports", r.Exports)
	}
	fmt.Fprintf(out, "\nfound   %s\n", r.found)
	fmt.Fprintf(out, "files   transformations %d, jobs %d, unreadable %d\n", kinds[kettle.Transformation], kinds[kettle.Job], unreadable)
	fmt.Fprintf(out, "steps   exact %d, rewritten %d, gap %d\n", labels[diag.Exact], labels[diag.Rewritten], labels[diag.Gapped])
	fmt.Fprintf(out, "gaps    unsupported %d, out-of-scope %d, needs-input %d, upstream %d\n",
		causes[diag.Unsupported], causes[diag.OutOfScope], causes[diag.NeedsInput], causes[diag.Upstream])
	blockers.print(out, "Not translated, by files blocked")
	needs.print(out, "Needed from you, by files blocked")
	if len(r.BrokenLinks) > 0 {
		fmt.Fprintln(out, "\nCalls of files that are not here")
	}
	for _, broken := range r.BrokenLinks {
		fmt.Fprintf(out, "  %s, %q: %s\n", broken.File, broken.Entry, broken.Target)
	}
}

// printTables counts each table once, and under every code that it waits for.
func printTables(out io.Writer, title string, tables []Table) {
	counts, codes := map[string]int{}, map[string]tally{forInput: {}, forRule: {}}
	for _, table := range tables {
		counts[table.WaitsFor]++
		for _, code := range table.codes {
			if table.WaitsFor == forInput || code.Cause != diag.NeedsInput {
				codes[table.WaitsFor].add(fmt.Sprintf("%s (%s)", code.Title, code.ID), table.Model)
			}
		}
	}
	fmt.Fprintf(out, "%-7s %d in all: %d build now, %d wait for input, %d wait for a rule\n", title, len(tables), counts[""], counts[forInput], counts[forRule])
	for _, kind := range []string{forInput, forRule} {
		for _, code := range codes[kind].ranked() {
			fmt.Fprintf(out, "%13d  %s: %s\n", len(codes[kind][code]), kind, code)
		}
	}
}

// tally holds the files or the tables in which each thing occurs.
type tally map[string]map[string]bool

func (t tally) add(thing, file string) {
	if t[thing] == nil {
		t[thing] = map[string]bool{}
	}
	t[thing][file] = true
}

func (t tally) ranked() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(cmp.Compare(len(t[b]), len(t[a])), cmp.Compare(a, b)) })
}

func (t tally) print(out io.Writer, title string) {
	if len(t) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s\n", title)
	ranked := t.ranked()
	for _, thing := range ranked[:min(len(ranked), mostRanked)] {
		fmt.Fprintf(out, "%5d  %s\n", len(t[thing]), thing)
	}
	if more := len(ranked) - mostRanked; more > 0 {
		fmt.Fprintf(out, "       and %d more; --json lists them all\n", more)
	}
}
