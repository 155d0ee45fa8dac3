package load

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Condition is a term for given rows.
type Condition struct {
	Term
	TableColumn ir.TableColumn
	// Sought holds the value of each field as it is compared, and Compared gives that form of a stored value.
	Sought   []*ir.Column
	Compared func(stored ir.Expr) ir.Expr
	// Given holds the same values as the database is sent them.
	Given []ir.Expr
	// Compare, if set, replaces the database's comparison.
	Compare func(stored ir.Expr, sought []*ir.Column) ir.Expr
	escapes bool
}

// Holds tests a value of the term's column.
func (c Condition) Holds(stored ir.Expr) ir.Expr {
	switch {
	case c.Compare != nil:
		return c.Compare(c.Compared(stored), c.Sought)
	case c.Op == ir.OpIsNull:
		return ir.IsNull(stored)
	case c.Op == ir.OpIsNotNull:
		return ir.IsNotNull(stored)
	}
	operands := append([]ir.Expr{c.Compared(stored)}, ir.AsExprs(c.Sought)...)
	if c.Op == ir.OpLike && c.escapes {
		operands = append(operands, ir.Text(`\`))
	}
	return ir.Compare(c.Op, operands...)
}

// Conditions are all that a stored row must meet.
type Conditions []Condition

// Conditions computes what each row looks for, as the database compares it. The error is a gap.
func (t Table) Conditions(rows ir.Stream, terms []Term) (ir.Stream, Conditions, error) {
	return t.ConditionsWith(rows, terms, func(v ir.Value, _ ir.TableColumn) (ir.Value, error) { return v, nil })
}

// Prepare changes a field before it is compared with a column.
type Prepare func(ir.Value, ir.TableColumn) (ir.Value, error)

// ConditionsWith is Conditions for a step that prepares its fields.
func (t Table) ConditionsWith(rows ir.Stream, terms []Term, prepare Prepare) (ir.Stream, Conditions, error) {
	conditions := make(Conditions, len(terms))
	for i, term := range terms {
		column, err := t.Column(term.Column)
		if err != nil {
			return rows, nil, err
		}
		if term.Op == ir.OpLike && column.Type.Known() && column.Type.Base != ir.Varchar {
			return rows, nil, diag.Construct.Gapf("it uses LIKE on the %s column %q", column.Type, column.Name)
		}
		t.Values.Evidence().Compared(term.Op, &ir.Column{Type: column.Type})
		c := Condition{Term: term, TableColumn: column}
		collated := t.comparedForm(rows, term, column)
		c.Compared = func(stored ir.Expr) ir.Expr { return collated(jdbc.Compared(stored, column, t.Connection)) }
		if t.mayHaveZone(rows, term, column) {
			c.Compared = t.Values.AnyWallClock
		}
		c.escapes = t.Connection.Dialect == ir.PostgreSQL || t.Connection.Dialect == ir.MySQL
		for _, name := range term.Fields {
			prepared, err := t.prepared(rows, name, column, prepare)
			if err != nil {
				return rows, nil, err
			}
			parameter, err := t.Values.Parameter(prepared, column, t.Connection)
			if err != nil {
				return rows, nil, err
			}
			if column.Declared == "datetime" && prepared.Kind != ir.KindString && jdbc.SendsDatetime2(parameter.Expr, t.Connection) {
				c.Compared = func(stored ir.Expr) ir.Expr { return jdbc.AsDatetime2(stored, column, t.Connection) }
			}
			var sought *ir.Column
			rows, sought = rows.Compute("sought_"+column.Name, collated(parameter.Expr))
			c.Sought, c.Given = append(c.Sought, sought), append(c.Given, parameter.Expr)
		}
		conditions[i] = c
	}
	return rows, conditions, nil
}

// comparedForm gives the form in which the database compares a term's column and fields.
func (t Table) comparedForm(rows ir.Stream, term Term, column ir.TableColumn) func(ir.Expr) ir.Expr {
	kind := ir.KindUnknown
	if len(term.Fields) > 0 && rows.Index(term.Fields[0]) >= 0 {
		kind = rows.Fields[rows.Index(term.Fields[0])].Kind
	}
	if (term.IsEquality() || term.Op == ir.OpNe) && (kind == ir.KindUnknown || kind == ir.KindString) {
		if untyped := t.Values.CollatedUntyped(column, t.Connection); untyped != nil {
			return untyped
		}
	}
	return func(value ir.Expr) ir.Expr {
		// Where one side is text, so is a side of unknown type taken to be.
		if mayBeText := column.Type.Base == ir.Varchar || !column.Type.Known() && kind == ir.KindString; !mayBeText {
			return value
		}
		if !ir.TypeOf(value).Known() && !collation.Of(column, t.Connection).SortsByCodePoint() {
			value = ir.CastTo(value, ir.Varchar.Type())
		}
		return t.Values.CollatedFor(term.Op, value, column, t.Connection)
	}
}

var untypedKey = diag.Define(diag.Code{
	ID: "K405", Title: "key types are assumed alike",
	Doc: "The type of a key field or of its column is not known, so the two are compared as they are. " +
		"Kettle or the database would first convert one to the other. Add both tables to the connection's `ddl`.",
	Example: "The text `007` finds the integer 7 in Kettle.",
})

func (t Table) prepared(rows ir.Stream, name string, column ir.TableColumn, prepare Prepare) (ir.Value, error) {
	field, err := rows.Field(name)
	if err != nil {
		return ir.Value{}, err
	}
	if !field.Column.Type.Known() || !column.Type.Known() {
		t.Flow.Note(untypedKey, "")
	}
	return prepare(field.Value(), column)
}

// mayHaveZone reports whether a term compares a time with a column of unknown type that may be a timestamptz.
func (t Table) mayHaveZone(rows ir.Stream, term Term, column ir.TableColumn) bool {
	return !column.Type.Known() && t.Connection.Dialect == ir.PostgreSQL && slices.ContainsFunc(term.Fields, func(name string) bool {
		field, err := rows.Field(name)
		return err == nil && value.IsTemporal(field.Kind)
	})
}

// HoldFor tests the stored rows, whose fields include the conditions' columns.
func (cs Conditions) HoldFor(stored ir.Stream) ir.Expr {
	tests := make([]ir.Expr, len(cs))
	for i, c := range cs {
		tests[i] = c.Holds(ColumnOf(stored, c.Column))
	}
	return ir.And(tests...)
}

// Columns names the columns that are tested.
func (cs Conditions) Columns() []string {
	names := make([]string, len(cs))
	for i, c := range cs {
		names[i] = c.Column
	}
	return names
}

// Sought lists the values that are looked for.
func (cs Conditions) Sought() []*ir.Column {
	var sought []*ir.Column
	for _, c := range cs {
		sought = append(sought, c.Sought...)
	}
	return sought
}

// Renamed returns the conditions for rows that have been given an alias.
func (cs Conditions) Renamed(renaming ir.Renaming) Conditions {
	renamed := slices.Clone(cs)
	for i, c := range cs {
		renamed[i].Sought = make([]*ir.Column, len(c.Sought))
		for j, column := range c.Sought {
			renamed[i].Sought[j] = renaming[column]
		}
	}
	return renamed
}

// NeverMatches holds for a row that can find nothing, because it compares a null with =.
func (cs Conditions) NeverMatches() ir.Expr {
	var nulls []ir.Expr
	for _, c := range cs {
		if c.Op == ir.OpEq {
			nulls = append(nulls, ir.IsNull(c.Sought[0]))
		}
	}
	return ir.Or(nulls...)
}

// TellApart reports whether no two rows look for the same values.
func (cs Conditions) TellApart(rows ir.Stream) bool {
	for _, key := range rows.Key {
		if !slices.ContainsFunc(cs, func(c Condition) bool { return c.seeksExactly(rows, key) }) {
			return false
		}
	}
	return len(rows.Key) > 0
}

func (c Condition) seeksExactly(rows ir.Stream, column *ir.Column) bool {
	if !c.IsEquality() {
		return false
	}
	if field := rows.Fields[rows.Index(c.Fields[0])]; field.Column != column || field.Format.Trim != "" {
		return false
	}
	return c.Sought[0] == column || column.Type.Base == ir.Varchar && c.Compared(column) == column && c.Sought[0].Type.Base == ir.Varchar
}

// FindOneIn reports whether a key of the table keeps the conditions from finding more than one row.
func (cs Conditions) FindOneIn(schema *ir.Schema) bool {
	pins := func(column string) bool {
		return slices.ContainsFunc(cs, func(c Condition) bool {
			return strings.EqualFold(c.Column, column) && (c.Op == ir.OpEq || c.Op == ir.OpSame && c.TableColumn.Type.NotNull)
		})
	}
	return slices.ContainsFunc(schema.UniqueKeys(), func(key []string) bool { return All(key, pins) })
}

// All reports whether every item passes a test.
func All[S ~[]T, T any](items S, passes func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !passes(item) })
}
