package sqlgen

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// fewColumns are quicker to list than to carry along beside their new values.
const fewColumns = 4

// choose names the needed columns. Fields get their own names first; among the others, the newest does.
// Unless the names are fixed, a column may have another for a while, so that a star can stand for the rest.
func (p *printer) choose(b *block, needed []*ir.Column, fields []ir.Field, areFixed bool) selection {
	names, taken := make(map[*ir.Column]string, len(needed)), naming.Taken{}
	for _, column := range needed {
		names[column] = ""
	}
	var outputs []output
	for _, field := range fields {
		if name, isNeeded := names[field.Column]; isNeeded && name == "" {
			names[field.Column] = taken.Claim(columnName(field.Name))
			outputs = append(outputs, output{names[field.Column], field.Column})
		}
	}
	var hidden []output
	for _, column := range slices.Backward(needed) {
		if names[column] == "" {
			hidden = append(hidden, output{taken.Claim(b.slots[column].name), column})
		}
	}
	slices.Reverse(hidden)
	return p.withStar(b, append(outputs, hidden...), areFixed)
}

func (b *block) takesStar() bool { return len(b.from) > 0 && !b.grouped && b.from[0].table.exact }

func (p *printer) withStar(b *block, outputs []output, areFixed bool) selection {
	if !b.takesStar() {
		return selection{outputs: outputs}
	}
	starred := naming.Taken{}
	for _, out := range b.from[0].table.columns {
		starred.Claim(out.name)
	}
	list, changes := selection{star: true}, 0
	for _, out := range outputs {
		place := b.slots[out.column]
		isPassed, isTaken := place.item == b.from[0], starred.Has(out.name)
		switch {
		case isPassed && place.stored == out.name, isPassed && isTaken && !areFixed && p.coined[place.stored]:
			list.passed = append(list.passed, out.column)
			continue
		case isPassed && isTaken:
			return selection{outputs: outputs}
		case isPassed, isTaken:
			changes++
		}
		list.outputs = append(list.outputs, out)
	}
	if len(list.passed) == 0 || changes > 0 && (areFixed || len(list.passed) < fewColumns+changes) {
		return selection{outputs: outputs}
	}
	for i, out := range list.outputs {
		if starred.Has(out.name) {
			list.outputs[i].name = p.successor(out.name, b.slots[out.column].value)
		}
	}
	return list
}

// exactly gives a select list of just these outputs, in their order. A star stands for the first ones if it can.
func exactly(b *block, outputs []output) selection {
	if !b.takesStar() {
		return selection{outputs: outputs}
	}
	starred := b.from[0].table.columns
	for i, stored := range starred {
		if i >= len(outputs) || outputs[i].name != stored.name || b.slots[outputs[i].column].item != b.from[0] || b.slots[outputs[i].column].stored != stored.name {
			return selection{outputs: outputs}
		}
	}
	if len(starred) == 1 {
		return selection{outputs: outputs}
	}
	return selection{star: true, outputs: outputs[len(starred):]}
}

// tableOf gives the result of a select.
func tableOf(b *block, list selection) *table {
	t := &table{exact: true, isListed: !list.star || b.from[0].table.isListed}
	if list.star {
		for _, out := range b.from[0].table.columns {
			t.columns = append(t.columns, output{name: out.name})
		}
		for _, column := range list.passed {
			t.passed = append(t.passed, output{b.slots[column].stored, column})
		}
	}
	t.columns = append(t.columns, list.outputs...)
	return t
}
