package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
)

// Blocker is the gaps that one piece of work would close.
type Blocker struct {
	Title string     `json:"title"`
	Code  string     `json:"code"`
	Cause diag.Cause `json:"cause"`
	// Frees counts the tables that nothing else blocks, and FreesInTurn those that this and the blockers before it do.
	Frees       int `json:"frees"`
	FreesInTurn int `json:"frees_in_turn"`
	Waiting
}

// Waiting is the tables of databases, the exported files and the steps that wait for something.
type Waiting struct {
	Tables  []string `json:"tables"`
	Exports []string `json:"exports"`
	Steps   []string `json:"steps"`
}

// add takes nil for a gap that reaches no table.
func (w *Waiting) add(table *Table, step string) {
	switch w.Steps = append(w.Steps, step); {
	case table == nil:
	case table.Export:
		w.Exports = append(w.Exports, table.ID)
	default:
		w.Tables = append(w.Tables, table.ID)
	}
}

func (w *Waiting) dropRepeats() {
	w.Tables, w.Exports, w.Steps = setOf(w.Tables), setOf(w.Exports), setOf(w.Steps)
}

// Question is something that only the user can tell.
type Question struct {
	Text string `json:"text"`
	Code string `json:"code"`
	Waiting
}

func (r *Report) blockers() []*Blocker {
	blockers, byTitle, ofTable := []*Blocker{}, map[string]*Blocker{}, map[*Table]map[*Blocker]bool{}
	for _, table := range r.Tables {
		ofTable[table] = map[*Blocker]bool{}
		for i, gap := range table.gaps {
			for _, title := range r.titles(gap) {
				blocker := byTitle[title]
				if blocker == nil {
					blocker = &Blocker{Title: title, Code: gap.Code.ID, Cause: gap.Code.Cause}
					blockers, byTitle[title] = append(blockers, blocker), blocker
				}
				if blocker.add(table, r.Reasons[table.Reasons[i]].Step); !table.Export {
					ofTable[table][blocker] = true
				}
			}
		}
		for blocker := range ofTable[table] {
			if len(ofTable[table]) == 1 {
				blocker.Frees++
			}
		}
	}
	for _, blocker := range blockers {
		blocker.dropRepeats()
	}
	slices.SortFunc(blockers, func(a, b *Blocker) int {
		return cmp.Or(cmp.Compare(b.Frees, a.Frees), cmp.Compare(len(b.Tables), len(a.Tables)), cmp.Compare(len(b.Exports), len(a.Exports)),
			cmp.Compare(a.Title, b.Title))
	})
	freed := 0
	for _, blocker := range blockers {
		for _, left := range ofTable {
			if left[blocker] && len(left) == 1 {
				freed++
			}
			delete(left, blocker)
		}
		blocker.FreesInTurn = freed
	}
	return blockers
}

// titles names each piece of work that a gap waits for.
func (r *Report) titles(gap *diag.Gap) []string {
	if gap.Code.Cause == diag.NeedsInput {
		return r.asks(gap)
	}
	if step := r.pipeline.StepAt(gap); step != nil && gap.Code != lower.NoRule {
		return []string{step.Origin.Type + ": " + gap.Reason}
	}
	return []string{gap.Reason}
}

// asks words what a gap needs. One file of DDL answers for all of a connection's tables.
func (r *Report) asks(gap *diag.Gap) []string {
	var asks []string
	for _, need := range gap.Needs {
		switch gap.Code {
		case diag.UnknownType:
			connection := need
			for _, known := range r.result.Connections {
				if strings.HasPrefix(need, known.Name+".") && (connection == need || len(known.Name) > len(connection)) {
					connection = known.Name
				}
			}
			asks = append(asks, fmt.Sprintf("What are the column types of the tables of %q?", connection))
		case diag.UnknownVariable:
			asks = append(asks, fmt.Sprintf("What is the value of the variable %s?", need))
		case link.UnknownConnection:
			asks = append(asks, fmt.Sprintf("Where have the tables of the connection %q landed?", need))
		}
	}
	if rest, ofStep := strings.CutPrefix(gap.Reason, "it "); ofStep && len(asks) == 0 {
		return []string{"A step " + rest}
	}
	if len(asks) == 0 {
		return []string{gap.Reason}
	}
	return setOf(asks)
}

func (r *Report) questions() []*Question {
	questions, byText := []*Question{}, map[string]*Question{}
	ask := func(gap *diag.Gap, table *Table) {
		if gap == nil || gap.Code.Cause != diag.NeedsInput {
			return
		}
		for _, text := range r.asks(gap) {
			if byText[text] == nil {
				byText[text] = &Question{Text: text, Code: gap.Code.ID}
				questions = append(questions, byText[text])
			}
			byText[text].add(table, r.reason(gap).Step)
		}
	}
	for _, table := range r.Tables {
		for _, gap := range table.gaps {
			ask(gap, table)
		}
	}
	for _, step := range r.running() {
		for _, run := range step.runs {
			ask(run.Origin.Gap, nil)
		}
	}
	for _, question := range questions {
		question.dropRepeats()
	}
	slices.SortFunc(questions, func(a, b *Question) int {
		return cmp.Or(cmp.Compare(len(b.Tables), len(a.Tables)), cmp.Compare(len(b.Exports), len(a.Exports)),
			cmp.Compare(len(b.Steps), len(a.Steps)), cmp.Compare(a.Text, b.Text))
	})
	return questions
}
