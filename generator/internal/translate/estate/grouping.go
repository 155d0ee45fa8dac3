package estate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// grouping is how an executor cuts its rows into the groups for which it runs its child.
type grouping struct {
	values value.Env
	origin *ir.Origin
	rows   ir.Stream
	// size is the number of rows in a group, or 0. key is set where a group ends as a field changes, and keyField is that field.
	size      int64
	key       ir.Expr
	keyField  *ir.Column
	arguments []argument
	// isJob tells which row gives the parameters: a job's come from the first of its group, and a transformation's from the last.
	isJob bool
}

// readGrouping reads an executor's settings. The error is a gap.
func readGrouping(values value.Env, call lower.Call, rows ir.Stream) (*grouping, error) {
	g := &grouping{values: values, origin: call.Origin, rows: rows, arguments: executorArguments(call.Node), isJob: call.Node.Type == "JobExecutor"}
	setting := func(name string) (string, error) { return call.From.Variables.Expand(call.Node.Element.Value(name)) }
	text, err := setting("group_size")
	if err != nil {
		return nil, err
	}
	for _, passed := range g.arguments {
		if _, err := rows.Field(passed.field); err != nil && passed.field != "" && g.isJob && !ir.IsEmpty(rows.Rows) {
			return nil, err
		}
	}
	if size, err := strconv.ParseInt(text, 10, 32); err == nil && size >= 0 {
		g.size = size
		return g, nil
	}
	name, err := setting("group_field")
	if err != nil {
		return nil, err
	}
	if name == "" {
		if milliseconds, _ := strconv.Atoi(call.From.Variables.Template(call.Node.Element.Value("group_time")).Fix()); milliseconds > 0 {
			return nil, diag.Construct.Gapf("it groups its rows by the time at which they arrive")
		}
		return g, nil
	}
	field, err := rows.Field(name)
	if err != nil {
		return nil, err
	}
	g.keyField = field.Column
	g.key, err = values.Key(field.Value())
	return g, err
}

func (g *grouping) takesAll() bool { return g.size == 0 && g.key == nil }

func (g *grouping) order() []ir.SortKey {
	if !g.rows.OrderIsSure() {
		g.values.Notes.Add(diag.AssumedOrder, "")
	}
	return g.rows.OrderKeys()
}

// leadingFirst orders rows so that the one which gives the parameters comes first.
func (g *grouping) leadingFirst() []ir.SortKey {
	if g.isJob {
		return g.order()
	}
	return ir.Reversed(g.order())
}

func (g *grouping) named(name string, rows ir.Stream, store bool) ir.Stream {
	rows.Rows = &ir.Named{Input: rows.Rows, Name: name, Fields: rows.Fields, Origin: g.origin, Store: store}
	return rows
}

// groups gives the rows with the number of their group as a last field. It also gives the leading row of each group,
// with that number and then whether the group has its full size.
func (g *grouping) groups() (members, groups ir.Stream) {
	if g.size == 1 {
		return g.rows, g.rows
	}
	order, members := g.order(), g.rows
	var number ir.Expr
	bigint := ir.BigInt.Type()
	if g.key == nil {
		var position *ir.Column
		members, position = members.Compute("row_position", ir.RowNumber(order))
		number = ir.Sub(position, ir.Arithmetic(ir.OpMod, ir.Sub(position, ir.Whole(1)), ir.Whole(g.size)))
	} else {
		previous := func(e ir.Expr) ir.Expr {
			return &ir.Window{Func: "lag", Args: []ir.Expr{e}, Order: order, Type: ir.TypeOf(e).Nullable()}
		}
		// A row that follows a null stays in its group.
		var starts *ir.Column
		members, starts = members.Compute("starts_group", ir.And(ir.IsNotNull(previous(g.keyField)), ir.Compare(ir.OpDiffers, g.key, previous(g.key))))
		number = &ir.Window{Func: "count", Args: []ir.Expr{ir.If(starts, ir.Whole(1), nil)}, Order: order, Frame: ir.RowsSoFar(), Type: bigint.WithNotNull(true)}
	}
	members = g.named("grouped", members.Add("group_number", ir.Value{Expr: number, Kind: ir.KindInteger}), false)
	group := members.Fields[len(members.Fields)-1].Column
	var isFull ir.Expr = ir.Bool(false)
	if g.size > 1 {
		isFull = ir.Eq(&ir.Window{Func: "count", Partition: []ir.Expr{group}, Type: bigint.WithNotNull(true)}, ir.Whole(g.size))
	}
	groups, rank := members.Add("is_full", ir.Value{Expr: isFull, Kind: ir.KindBoolean}).Compute("rank_in_group", ir.RowNumber(g.leadingFirst(), group))
	groups = groups.Where(ir.Eq(rank, ir.Whole(1)))
	groups.Order, groups.Key = ir.Order{Keys: ir.Ascending(group)}, []*ir.Column{group}
	return members, groups
}

// ofGroup gives the rows and the parameters of the run for one of the groups.
func (g *grouping) ofGroup(members, group ir.Stream) (ir.Stream, map[string]ir.Template) {
	known, _ := group.KnownRows()
	cells, count := known[0], len(g.rows.Fields)
	if g.size == 1 {
		return group, g.texts(cells, ir.Bool(true))
	}
	members, _ = members.Alias("")
	rows := members.Where(ir.Eq(members.Fields[count].Column, cells[count])).Remove(count)
	isFull := cells[count+1]
	if g.size == 0 {
		isFull = ir.Bool(false)
	}
	return rows, g.texts(cells[:count], isFull)
}

// ofOnlyGroup gives the parameters of a run for all rows.
func (g *grouping) ofOnlyGroup() map[string]ir.Template {
	texts := g.texts(ir.AsExprs(g.rows.Columns()), ir.Bool(g.size == 1))
	if len(texts) == 0 {
		return nil
	}
	row := ir.Stream{Rows: g.rows.Rows}
	if !ir.HasOneRow(row.Rows) {
		row.Rows = &ir.Limit{Input: row.Rows, Order: g.leadingFirst(), Count: 1}
	}
	var names []string
	for _, passed := range g.arguments {
		if text := texts[passed.name]; text != nil && gapIn(text) == nil && !slices.Contains(names, passed.name) {
			row, names = row.Add(passed.name, value.String(text.Expr())), append(names, passed.name)
		}
	}
	row = g.named("parameters", row, true)
	for i, name := range names {
		kind := ir.KindString
		if conversion, ok := texts[name].Expr().(*ir.Conversion); ok {
			kind = conversion.From
		}
		texts[name] = rules.ComputedFrom(name, kind, &ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: row.Fields[i].Column})
	}
	return texts
}

// texts gives the parameters that come from fields of a group's leading row.
func (g *grouping) texts(cells []ir.Expr, isFull ir.Expr) map[string]ir.Template {
	texts := map[string]ir.Template{}
	for _, passed := range g.arguments {
		index := g.rows.Index(passed.field)
		if passed.field == "" || index < 0 {
			continue
		}
		field := g.rows.Fields[index].Value().With(cells[index])
		text, err := g.values.Text(field)
		if !g.isJob && !ir.IsBool(isFull, true) && err == nil {
			var unformatted ir.Expr
			if unformatted, err = g.unformatted(cells, index, passed); err == nil {
				text = ir.If(isFull, text, unformatted)
			}
		}
		if err != nil {
			texts[passed.name] = hidden(passed.name, g.origin.Locate(diag.AsGap(err)))
			continue
		}
		if !g.isJob && field.Kind == ir.KindString {
			text = unlessBlank(text)
		}
		texts[passed.name] = rules.ComputedFrom(passed.name, field.Kind, ir.Coalesce(text, ir.Text("")))
	}
	return texts
}

// unformatted gives a parameter of a transformation whose group has not reached a size. Kettle then takes Java's own text of
// the value, and finds it by its position after dropping the row's nulls. The error is a gap.
func (g *grouping) unformatted(cells []ir.Expr, index int, passed argument) (ir.Expr, error) {
	var whens []ir.When
	var present ir.Expr = ir.Whole(0)
	for i, cell := range cells {
		field := g.rows.Fields[i]
		if err := ir.RequireTypes(cell); err != nil && i >= index {
			return nil, err
		}
		text := ir.Fail(ir.Text("a null has moved "+field.Name+" into the parameter "+passed.name), ir.Varchar.Type())
		switch {
		case field.Kind == ir.KindString:
			text = cell
		case field.Kind == ir.KindInteger || field.Kind == ir.KindBoolean:
			text = ir.CastTo(cell, ir.Varchar.Type())
		case i == index:
			return nil, diag.Construct.Gapf("it passes the %s %q as Java prints it, since its rows are not run one by one", field.Kind, field.Name)
		}
		if i == index && !slices.ContainsFunc(cells[:i+1], func(e ir.Expr) bool { return !ir.TypeOf(e).NotNull }) {
			return text, nil
		}
		present = ir.Add(present, ir.If(ir.IsNull(cell), ir.Whole(0), ir.Whole(1)))
		if i >= index {
			whens = append(whens, ir.When{If: ir.Eq(present, ir.Whole(int64(index+1))), Then: text})
		}
	}
	if passed.text != "" {
		whens = append(whens, ir.When{
			If: ir.Compare(ir.OpGt, present, ir.Whole(0)), Then: ir.Fail(ir.Text("a null has left the parameter "+passed.name+" empty"), ir.Varchar.Type()),
		})
	}
	return ir.Choose(whens, nil), nil
}

func isBlank(text string) bool { return strings.Trim(text, " \t\r\n") == "" }

func unlessBlank(text ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(text); ok {
		return ir.If(ir.Bool(!isBlank(literal.Text)), text, nil)
	}
	return ir.If(ir.Compare(ir.OpNe, value.Trim(text, ir.TrimBoth), ir.Text("")), text, nil)
}
