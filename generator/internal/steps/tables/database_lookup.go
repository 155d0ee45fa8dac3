package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var databaseLookup = rules.Rule{
	Types: []string{"DBLookup"}, Title: "Database lookup", Family: family,
	Doc: "Every comparator, defaults, dropping or rejecting a miss, failing on several matches, and the comparisons of a fully " +
		"loaded cache. An order by anything but columns is a gap.",
	Describe: describeDatabaseLookup,
}

type lookup struct {
	load.Address
	terms   []load.Term
	returns []returned
	order   []orderItem
	// inMemory is set where Kettle loads the whole table, and compares keys by its own rules.
	inMemory, failsOnSeveral, dropsMisses bool
}

type returned struct {
	column, name, fallback string
	declared               ir.Kind
}

type orderItem struct {
	column                 string
	descending, nullsFirst bool
}

func describeDatabaseLookup(step *rules.Step) (rules.Lowering, error) {
	address, err := load.Read(step, "lookup/")
	if err != nil {
		return nil, err
	}
	settings := step.Settings
	settings.Ignore("cache_size", "cache_load_all", "lookup/fail_on_multiple")
	l := lookup{Address: address, dropsMisses: settings.Flag("lookup/eat_row_on_failure")}
	if l.terms, err = load.ReadTerms(step, false); err != nil {
		return nil, err
	}
	asksDatabase := slices.ContainsFunc(l.terms, func(term load.Term) bool { return term.Op == ir.OpLike })
	l.inMemory = settings.Flag("cache") && settings.Flag("cache_load_all") && !asksDatabase
	l.failsOnSeveral = settings.Flag("lookup/fail_on_multiple") && !l.inMemory
	if l.inMemory && !cacheLinesUp(l.terms) {
		return nil, diag.Construct.Gapf("it loads all data with comparators that Kettle's cache pairs with the wrong fields")
	}
	for _, item := range settings.All("lookup/value") {
		r := returned{column: item.Text("name"), fallback: item.Text("default")}
		r.name = cmp.Or(item.Text("rename"), r.column)
		if r.declared, err = value.KindNamed(item.Text("type")); err != nil {
			return nil, err
		}
		l.returns = append(l.returns, r)
	}
	step.Declared.AllowsCopies = true
	l.order, err = l.readOrder(settings.Text("lookup/orderby"))
	return l.lower, err
}

var orderItemPattern = regexp.MustCompile("(?i)^\\s*[\"`\\[]?([\\pL_][\\pL\\d_$]*|\\d+)[\"`\\]]?(?:\\s+(asc|desc))?(?:\\s+nulls\\s+(first|last))?\\s*$")

func (l lookup) readOrder(clause string) ([]orderItem, error) {
	if strings.TrimSpace(clause) == "" {
		return nil, nil
	}
	var items []orderItem
	for text := range strings.SplitSeq(clause, ",") {
		match := orderItemPattern.FindStringSubmatch(text)
		if match == nil {
			return nil, diag.Construct.Gapf("it orders its matches by %q, which is not a list of columns", clause)
		}
		item := orderItem{column: match[1], descending: strings.EqualFold(match[2], "desc")}
		if position, err := strconv.Atoi(item.column); err == nil {
			if l.inMemory || position < 1 || position > len(l.returns) {
				return nil, diag.Construct.Gapf("it orders its matches by the position %d, which is not that of a returned column", position)
			}
			item.column = l.returns[position-1].name
		}
		nullsAreLargest := l.Connection.Dialect == ir.PostgreSQL || l.Connection.Dialect == ir.Oracle
		item.nullsFirst = strings.EqualFold(match[3], "first") || match[3] == "" && item.descending == nullsAreLargest
		items = append(items, item)
	}
	return items, nil
}

func (l lookup) lower(flow *rules.Flow) error {
	target, err := l.OpenToRead(flow)
	if err != nil {
		return err
	}
	target.IsLoadedWhole = l.inMemory
	rows, conditions, err := l.conditions(target)
	if err != nil {
		return err
	}
	joined, matches, err := l.firstMatch(target, rows, conditions)
	if err != nil {
		return err
	}
	rows = flow.Check(joined.Rows, l.failures(flow, joined.Found, matches)...)
	if l.dropsMisses {
		rows = rows.Where(joined.Found)
	}
	if l.dropsMisses || flow.HasErrorHop {
		joined.Found = ir.Bool(true)
	}
	for _, r := range l.returns {
		field, err := l.field(target, joined, r)
		if err != nil {
			return err
		}
		rows = rows.Add(r.name, field)
	}
	flow.Emit(rows)
	return nil
}

func (l lookup) failures(flow *rules.Flow, found, matches ir.Expr) []rules.Failure {
	var failures []rules.Failure
	if matches != nil {
		failures = append(failures, rules.Failure{
			When: ir.Compare(ir.OpGt, matches, ir.Whole(1)), Code: "DBLOOKUPD001", Message: "a key finds several rows in " + l.Name.Name,
		})
	}
	if flow.HasErrorHop && !l.dropsMisses {
		failures = append(failures, rules.Failure{When: ir.Not(found), Code: "DBL001", Description: ir.Text("No lookup found")})
	}
	return failures
}

// usesDeclaredTypes reports whether returned fields have the step's types, rather than those of their columns.
func usesDeclaredTypes(flow *rules.Flow) bool {
	return !flow.Values.AtLeast(7, 1) || flow.Values.Property("KETTLE_COMPATIBILITY_DB_LOOKUP_USE_FIELDS_RETURN_TYPE_CHOSEN_IN_UI")
}

func (l lookup) field(target load.Table, joined load.Joined, r returned) (ir.Value, error) {
	column, err := target.Column(r.column)
	if err != nil {
		return ir.Value{}, err
	}
	field := target.Field(load.ColumnOf(joined.Stored, r.column), column)
	// Spoon offers String where the user has not asked the database.
	if r.declared == ir.KindString {
		target.Values.Evidence().Is(evidence.Hint, evidence.Text, field.Expr)
	} else if r.declared != ir.KindUnknown {
		target.Values.Evidence().Is(evidence.Likely, evidence.OfKind(r.declared), field.Expr)
	}
	if r.declared != field.Kind && r.declared != ir.KindUnknown && usesDeclaredTypes(target.Flow) {
		converted, err := target.Values.Convert(field, r.declared, ir.Format{})
		if err != nil {
			return ir.Value{}, err
		}
		field = converted.Value
	}
	if r.declared == field.Kind {
		field.Format = ir.Format{}
	}
	if r.fallback == "" || ir.IsBool(joined.Found, true) {
		return field, nil
	}
	if err := ir.RequireTypes(field.Expr); err != nil {
		return ir.Value{}, err
	}
	fallback, err := target.Values.Forgiving().Convert(value.String(ir.Text(r.fallback)), field.Kind, ir.Format{})
	if err != nil {
		return ir.Value{}, err
	}
	if fallback.Fails != nil {
		// Kettle reads its defaults when the first row arrives, hit or miss.
		message := fmt.Sprintf("the default of %s is no %s, which is the type of its column", r.name, field.Kind)
		target.Flow.Assert(r.name+" default", target.Flow.Input.Where(fallback.Fails), message)
	}
	if isNullOnlyForMisses(field.Expr, joined) {
		return field.With(ir.Coalesce(field.Expr, fallback.Expr)), nil
	}
	return field.With(ir.If(joined.Found, field.Expr, fallback.Expr)), nil
}

// isNullOnlyForMisses holds for a column that takes no null, perhaps cast or without its padding.
func isNullOnlyForMisses(e ir.Expr, joined load.Joined) bool {
	switch e := e.(type) {
	case *ir.Cast:
		return !e.Try && isNullOnlyForMisses(e.Value, joined)
	case *ir.Call:
		return e.Func == "rtrim" && isNullOnlyForMisses(e.Args[0], joined)
	}
	for stored, column := range joined.Renaming {
		if column == e {
			return stored.Type.NotNull
		}
	}
	return false
}
