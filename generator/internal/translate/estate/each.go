package estate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower/perrow"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// mostListedRows is the largest number of rows, spelled out in a file, for each of which a child is translated on its own.
const mostListedRows = 100

// callForEachRow runs the child of an entry once for each result row.
func (j *job) callForEachRow(t thread, call lower.Call, child *kettle.File, at site) []thread {
	rows := t.last.rows
	if ir.IsEmpty(rows.Rows) {
		return []thread{t}
	}
	var ends []thread
	listed, known := listedRows(rows)
	switch {
	case known:
		ends = j.callInTurn(t, call, child, listed, at)
	case gapOf(rows) != nil:
		ends = j.callBlindly(t, call, child, diag.After(gapOf(rows)), at)
	case call.From.Runs != nil:
		ends = j.callBlindly(t, call, child, eachRow.Gapf("it runs its child once for each row, in a job that itself runs once for each row"), at)
	default:
		ends = j.atOnce(t, call, rows, at, func(call lower.Call) []thread { return j.callWith(t, call, child, call.From.Runs.Row(), at) })
	}
	left := hiddenRows(call.Origin.Locate(eachRow.Gapf("the result rows that its last run leaves are read")))
	for i := range ends {
		ends[i].last.rows = left
	}
	return ends
}

// callWith runs a child for one row.
func (j *job) callWith(t thread, call lower.Call, child *kettle.File, row ir.Stream, at site) []thread {
	t.last.rows = row
	if call.Node.Element.Flag("arg_from_previous") {
		t.last.rows = noRows
	}
	text := func(name, field string) ir.Template {
		if gap := gapOf(row); gap != nil {
			return hidden(name, gap)
		}
		template, err := fieldText(j.lowerer.Values(call.From, call.Origin), row, name, field)
		if err != nil {
			return hidden(name, call.Origin.Locate(diag.AsGap(err)))
		}
		return template
	}
	return j.runChild(j.instance(call, child, passArguments(call, j.bindEntry(call, child, text), row, text)), t, call.Origin, at)
}

// fieldText gives a parameter the text of a field of a known row.
func fieldText(values value.Env, row ir.Stream, parameter, name string) (ir.Template, error) {
	field, err := row.Field(name)
	if err != nil {
		return nil, err
	}
	cells, _ := row.KnownRows()
	text, err := values.Text(field.Value().With(cells[0][row.Index(name)]))
	if err != nil {
		return nil, err
	}
	return rules.ComputedFrom(parameter, field.Kind, ir.Coalesce(text, ir.Text(""))), nil
}

// callInTurn runs a child for each of some constant rows, until a run fails.
func (j *job) callInTurn(t thread, call lower.Call, child *kettle.File, listed [][]ir.Expr, at site) (ends []thread) {
	layout, live := t.last.rows.Fields, []thread{t}
	for _, cells := range listed {
		row, from := rowOf(layout, cells), *call.From
		from.Calls = append(slices.Clip(from.Calls), spelled(cells))
		running := live
		live = nil
		for _, before := range running {
			from.Variables = j.visibleVariables(before)
			for _, after := range j.callWith(before, lower.Call{From: &from, Node: call.Node, Origin: call.Origin}, child, row, at) {
				if after.last.failed() {
					ends = append(ends, after)
				} else {
					live = append(live, after)
				}
			}
		}
	}
	return append(live, ends...)
}

func rowOf(layout []ir.Field, cells []ir.Expr) ir.Stream {
	row := ir.Stream{Rows: ir.OneRow()}
	for i, field := range layout {
		row = row.Add(field.Name, field.Value().With(cells[i]))
	}
	return row
}

// listedRows gives rows that are few and spelled out.
func listedRows(rows ir.Stream) ([][]ir.Expr, bool) {
	listed, known := rows.KnownRows()
	return listed, known && len(listed) <= mostListedRows && !slices.Contains(slices.Concat(listed...), nil)
}

// spelled tells the runs of a child apart in the names of their models.
func spelled(cells []ir.Expr) string {
	var texts []string
	for _, cell := range cells {
		if literal, ok := ir.AsLiteral(cell); ok {
			texts = append(texts, literal.Text)
		}
	}
	return strings.Join(texts, " ")
}

func (j *job) callBlindly(t thread, call lower.Call, child *kettle.File, gap *diag.Gap, at site) []thread {
	call.Origin.Gap = call.Origin.Locate(gap)
	return []thread{j.perhaps(t, gap, func(inside thread) []thread { return j.callWith(inside, call, child, hiddenRows(gap), at) })}
}

// atOnce translates all runs of a child as one, which is right if no run depends on an earlier one.
func (r *runner) atOnce(t thread, call lower.Call, rows ir.Stream, at site, run func(lower.Call) []thread) []thread {
	from, first, firstTrace := *call.From, len(r.uses), len(r.Traces)
	from.Runs = perrow.New(rows, call.Origin)
	call.From = &from
	firstEffect := len(r.effects)
	ends := run(call)
	ends = r.endRuns(ends, call, r.effects[firstEffect:], at)
	overAllRuns := from.Runs.AsBuilt()
	for _, trace := range r.Traces[firstTrace:] {
		trace.Rewrite(overAllRuns)
	}
	call.Origin.Notes.Add(allRunsAtOnce, "")

	uses, carried := r.uses[first:], carriedVariable(t, ends)
	for _, write := range uses {
		switch {
		case write.origin == nil || write.table.IsLeftToPentaho():
		case carried != "":
			refuseRuns(call.Origin, write.table, eachRow.Gapf("each of its runs changes the variable %s for the next", carried))
		case from.Runs.ClashOn(write.table.Table) || slices.ContainsFunc(uses, write.hidesRowsFrom):
			refuseRuns(call.Origin, write.table, eachRow.Gapf("each of its runs finds %s as the one before has left it", write.table.Name))
		}
	}
	left := call.Origin.Locate(eachRow.Gapf("a variable that its last run sets is read"))
	for i := range ends {
		ends[i].scopes = t.hidingChanges(ends, left).scopes
	}
	return ends
}

func refuseRuns(entry *ir.Origin, table *link.Table, gap *diag.Gap) {
	table.AddGap(entry.Locate(gap))
	entry.Gap = cmp.Or(entry.Gap, gap)
}

// hidesRowsFrom reports whether an untranslated write may change what the next run reads.
func (u use) hidesRowsFrom(other use) bool {
	return u.effect == "" && other.table == u.table && other.origin == nil
}

// carriedVariable names a variable that had a value before the runs, and that they change outside their own job.
func carriedVariable(before thread, ends []thread) string {
	for _, end := range ends {
		for _, name := range differing(before.variables(), end.variables()) {
			if earlier := before.variables()[name]; earlier.String() != "" && gapIn(earlier) == nil {
				return name
			}
		}
	}
	return ""
}
