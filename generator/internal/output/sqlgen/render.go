package sqlgen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// scope is a block while it is printed: it knows what each column is called there.
type scope struct {
	printer *printer
	block   *block
	outer   *scope
	// aliases is nil where columns need no table in front of them.
	aliases map[*item]string
	// isPlain is set where only its subqueries need them.
	isPlain bool
	// isSelecting is set within the select list.
	isSelecting bool
	// windows gives the names of the windows by their text.
	windows map[string]string
	// isSketch is set where the text will only be measured or compared.
	isSketch bool
}

// call spells a call of a companion macro, in Jinja.
func (s *scope) call(macro string, args ...string) string {
	if s.isSketch {
		return macro + "(" + strings.Join(args, ", ") + ")"
	}
	return s.printer.call(macro, args...)
}

func (s *scope) column(column *ir.Column) printed {
	if s.isSketch {
		return s.block.slots[column].converted(s.printer.label(column, columnName(column.Name)))
	}
	for current := s; current != nil; current = current.outer {
		place, ok := current.block.slots[column]
		switch {
		case !ok:
		case place.value != nil:
			owner := *current
			owner.isPlain = current.isPlain && current == s
			return owner.expr(place.value)
		case current.aliases != nil && (current != s || !s.isPlain):
			return place.converted(identifier(current.aliases[place.item]) + "." + identifier(place.stored))
		default:
			return place.converted(identifier(place.stored))
		}
	}
	panic(fmt.Sprintf("sqlgen: column %q is not in scope in %s", column.Name, s.printer.model.Name))
}

func (p *printer) newScope(b *block, list selection, outer *scope) *scope {
	s := &scope{printer: p, block: b, outer: outer}
	s.isPlain = len(b.from) == 1 && outer == nil && !shadows(b, list)
	if len(b.from) == 0 || s.isPlain && !b.correlates {
		return s
	}
	taken := naming.Taken{}
	if b.correlates || b.limit != nil || slices.ContainsFunc(b.from, func(entry *item) bool { return entry.table.correlated }) {
		// Inside a subquery or an order by, Trino would read alias.column as a field of a column that has the alias's name.
		taken = maps.Clone(p.columnNames())
	}
	for enclosing := outer; enclosing != nil; enclosing = enclosing.outer {
		for _, alias := range enclosing.aliases {
			taken.Claim(alias)
		}
	}
	s.aliases = map[*item]string{}
	for i, entry := range b.from {
		s.aliases[entry] = taken.Claim(notFrameWord(shortAlias(entry, i == 0)))
	}
	return s
}

// shadows reports whether an output's name would hide a column of the table from having or order by.
func shadows(b *block, list selection) bool {
	return (b.limit != nil || len(b.having) > 0) && slices.ContainsFunc(list.outputs, func(out output) bool {
		return b.slots[out.column].stored != out.name &&
			slices.ContainsFunc(b.from[0].table.columns, func(stored output) bool { return stored.name == out.name })
	})
}

// render prints a block. An output without a name gets no alias, and one without a column is the constant 1.
func (p *printer) render(b *block, list selection, outer *scope) string {
	if b.setOp != nil {
		return p.renderSetOp(b, list, outer)
	}
	s := p.newScope(b, list, outer)
	windows := s.nameWindows(list)
	distinct := isDistinct(b, list)
	keyword := "select"
	if distinct {
		keyword = "select distinct"
	}
	lines := []string{selectList(keyword, s.selected(list))}
	for i, entry := range b.from {
		if from := s.from(entry); i == 0 && isShort(lines[0]+" "+from) {
			lines[0] += " " + from
		} else {
			lines = append(lines, from)
		}
	}
	if len(b.where) > 0 {
		condition := ir.And(b.where...)
		if outer != nil {
			condition = hashable(condition)
		}
		lines = append(lines, clause("where", s.expr(condition).text))
	}
	if b.grouped && !distinct {
		lines = append(lines, s.grouping(list)...)
	}
	if len(windows) > 0 {
		lines = append(lines, clause("window", strings.Join(windows, ",\n")))
	}
	if b.limit != nil {
		lines = append(lines, s.limits(b.limit)...)
	}
	return strings.Join(lines, "\n")
}

func selectList(keyword string, items []string) string {
	switch {
	case len(items) == 0:
		return keyword + " 1"
	case len(items) == 1:
		return clause(keyword, items[0])
	}
	return clause(keyword, strings.Join(items, ",\n"))
}

func (s *scope) selected(list selection) []string {
	s.isSelecting = true
	defer func() { s.isSelecting = false }()
	var items []string
	if list.star && len(s.block.from) > 1 {
		items = append(items, identifier(s.aliases[s.block.from[0]])+".*")
	} else if list.star {
		items = append(items, "*")
	}
	for _, out := range list.outputs {
		text := "1"
		if out.column != nil {
			text = s.column(out.column).text
		}
		if strings.HasPrefix(text, "not (") || strings.HasPrefix(text, "exists (") {
			text = bracket(text) // sqlfluff would read a call of a function.
		}
		if place := s.block.slots[out.column]; out.name != "" && (place.stored != out.name || place.convert != nil) {
			text += " as " + identifier(out.name)
		}
		items = append(items, text)
	}
	return items
}

func isDistinct(b *block, list selection) bool {
	return b.grouped && len(b.keys) > 0 && len(b.having) == 0 && b.limit == nil && len(list.outputs) == len(b.keys) &&
		!slices.ContainsFunc(b.keys, func(key *ir.Column) bool { return !slices.ContainsFunc(list.outputs, outputOf(key)) })
}

func (s *scope) from(entry *item) string {
	t := entry.table
	var text string
	switch {
	case entry.unnest != nil:
		text = "unnest" + bracket(s.expr(entry.unnest).text) + " with ordinality"
	case t.correlated && entry.join != "":
		text = "lateral " + t.text(s)
	default:
		text = t.text(s.outer)
	}
	if alias := cmp.Or(s.aliases[entry], t.name); (s.aliases != nil || t.namesColumns || t.correlated) && (!t.isCTE || alias != t.name) {
		text += " as " + identifier(alias)
	}
	if t.namesColumns {
		names := make([]string, len(t.columns))
		for i, out := range t.columns {
			names[i] = identifier(out.name)
		}
		text += " " + bracket(commaList(names))
	}
	if t.correlated && entry.join != "" {
		text = clause(string(entry.join), text)
	} else {
		text = cmp.Or(string(entry.join), "from") + " " + text
	}
	if entry.on == nil {
		return text
	}
	condition := s.expr(s.joinCondition(entry))
	if entry.filter != nil {
		own := &scope{printer: s.printer, block: entry.filter, aliases: s.aliases}
		condition = joined(ir.OpAnd, precedenceAnd, condition.within(precedenceAnd), own.expr(ir.And(entry.filter.where...)).within(precedenceAnd))
	}
	on := clause("on", condition.text)
	if isShort(text + " " + on) {
		return text + " " + on
	}
	return text + "\n" + indent(on)
}

func (s *scope) grouping(list selection) []string {
	b := s.block
	var lines []string
	if len(b.keys) > 0 {
		lines = append(lines, clause("group by", commaList(s.texts(ir.AsExprs(b.keys)))))
	} else if !slices.ContainsFunc(list.outputs, func(out output) bool { return out.column != nil && b.aggregates(out.column) }) {
		lines = append(lines, "group by ()")
	}
	if len(b.having) > 0 {
		lines = append(lines, clause("having", s.expr(ir.And(b.having...)).text))
	}
	return lines
}

func (s *scope) limits(limit *ir.Limit) []string {
	var lines []string
	if order := s.orderBy(limit.Order); order != "" {
		lines = append(lines, order)
	}
	if limit.Offset > 0 {
		lines = append(lines, fmt.Sprintf("offset %d", limit.Offset))
	}
	if limit.Count >= 0 {
		lines = append(lines, fmt.Sprintf("limit %d", limit.Count))
	}
	return lines
}

func (p *printer) renderSetOp(b *block, list selection, outer *scope) string {
	texts := make([]string, len(b.branches))
	for i, branch := range b.branches {
		outputs := slices.Clone(list.outputs)
		for j, out := range outputs {
			if out.column != nil {
				outputs[j].column = b.setOp.From[i][slices.Index(b.setOp.Columns, out.column)]
			}
		}
		own := selection{outputs: outputs}
		// Branches pair off by position, so a star must not depend on how another model was last built.
		if branch.takesStar() && branch.from[0].table.isListed {
			own = exactly(branch, outputs)
		}
		texts[i] = p.render(branch, own, outer)
	}
	return strings.Join(texts, "\n"+string(b.setOp.Kind)+"\n")
}
