package load

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Brief builds the short form of a write. It compares what the rule has built with what the macros would do, and gives up
// at any difference. It adds no notes and no clues, since the rule has made those.
type Brief struct {
	Table
	// Input is the step's rows, with the columns that are computed for the batch.
	Input   ir.Stream
	batch   ir.Batch
	givenUp bool
}

// Briefly starts the short form of a write of some rows. It is nil for a table whose types are not all declared.
func (t Table) Briefly(effect string, input ir.Stream) *Brief {
	if !table.IsDeclared(t.Version.Schema) {
		return nil
	}
	t.Values = t.Values.Recording(evidence.Recorder{})
	t.Values.Notes = &diag.Notes{}
	b := &Brief{Table: t, Input: input, batch: ir.Batch{Effect: effect}}
	for _, column := range t.Version.Schema.Columns {
		b.Limit(column, b.limitsOf(column)...)
	}
	return b
}

// Require gives up unless a condition holds, and reports whether it does.
func (b *Brief) Require(holds bool) bool {
	b.givenUp = b.givenUp || !holds
	return holds
}

// Done gives the short form, or nil if there is none.
func (b *Brief) Done() *ir.Batch {
	if b.givenUp {
		return nil
	}
	batch := b.batch
	batch.Rows = b.Input.Rows
	return &batch
}

// Set adds a setting for the model's config block: a flag, or the names of columns. One that is empty or false is left out.
func (b *Brief) Set(name string, value any) {
	if !reflect.ValueOf(value).IsZero() {
		b.batch.Settings = append(b.batch.Settings, ir.Option{Name: name, Value: value})
	}
}

// Fact adds a setting for the model's YAML.
func (b *Brief) Fact(name string, value any) {
	b.batch.Facts = append(b.batch.Facts, ir.Option{Name: name, Value: value})
}

// Limit adds to the limits of a column.
func (b *Brief) Limit(column ir.TableColumn, limits ...ir.Option) {
	b.batch.Limits = table.WithLimits(b.batch.Limits, column.Name, limits...)
}

// Names spells columns of the table as its DDL does.
func (b *Brief) Names(columns ...string) (names []string) {
	for _, name := range columns {
		column, _ := b.Version.Schema.Column(name)
		names = append(names, column.Name)
	}
	return names
}

// Probe stands for any value that is sent to a column.
func Probe(column ir.TableColumn) *ir.Column {
	if column.Type.IsTemporal() {
		return &ir.Column{Name: column.Name, Type: ir.Timestamp.Type()}
	}
	return &ir.Column{Name: column.Name, Type: column.Type.Nullable()}
}

func (b *Brief) limitsOf(column ir.TableColumn) []ir.Option {
	stored, err := b.Values.Assign(Probe(column), column, b.Connection)
	if !b.Require(err == nil) {
		return nil
	}
	value, limits := table.Unchecked(stored.Expr, column.Type)
	_, fraction := table.WithoutFraction(value)
	return slices.Concat(limits, fraction)
}

// Has reports whether a column has a limit.
func (b *Brief) Has(column ir.TableColumn, limit ir.Option) bool {
	return slices.ContainsFunc(b.batch.Limits, func(l ir.Limits) bool { return l.Column == column.Name && slices.Contains(l.Options, limit) })
}

// Unstored takes off a stored value all that the load does to the values of its column.
func (b *Brief) Unstored(stored ir.Expr, column ir.TableColumn) ir.Expr {
	value, _ := table.Unchecked(stored, column.Type)
	whole, fraction := table.WithoutFraction(value)
	if _, own := table.WithoutFraction(b.uncheckedProbe(column)); slices.Equal(fraction, own) {
		return whole
	}
	return value
}

func (b *Brief) uncheckedProbe(column ir.TableColumn) ir.Expr {
	stored, _ := b.Values.Assign(Probe(column), column, b.Connection) // Briefly has given up on an error.
	value, _ := table.Unchecked(stored.Expr, column.Type)
	return value
}

// Same reports whether two expressions are built alike, apart from marks and casts that change no value.
func Same(a, b ir.Expr) bool { return reflect.DeepEqual(bare(a), bare(b)) }

func bare(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Conversion:
		return bare(e.Result)
	case *ir.Cast:
		if !e.Try && e.Type.SameStorage(ir.TypeOf(e.Value)) {
			return bare(e.Value)
		}
	}
	return e
}

// Gives reports whether the batch has a column of some name.
func (b *Brief) Gives(name string) bool {
	return slices.ContainsFunc(b.batch.Columns, func(c ir.WrittenColumn) bool { return strings.EqualFold(c.Name, name) })
}

// Give adds a column to the batch.
func (b *Brief) Give(name string, value ir.Expr) {
	b.Require(!b.Gives(name))
	var column *ir.Column
	b.Input, column = b.Input.Compute(name, value)
	b.batch.Columns = append(b.batch.Columns, ir.WrittenColumn{Name: name, Value: column})
}

var nonWords = regexp.MustCompile(`[^\pL\pN_]+`)

// GiveOther adds a value that is no column of the table, and returns its name.
func (b *Brief) GiveOther(name string, value ir.Expr) string {
	taken := b.Stored()
	for _, column := range b.batch.Columns {
		if column.Value == value {
			return column.Name
		}
		taken.Fields = append(taken.Fields, ir.Field{Name: column.Name})
	}
	name = taken.FreeName(cmp.Or(strings.ToLower(nonWords.ReplaceAllString(name, "_")), "value"))
	b.Give(name, value)
	return name
}

// Key gives the batch the values that equalities look for. Those that the step also writes must be stored from the same values.
func (b *Brief) Key(conditions Conditions, written Mappings) {
	for _, c := range conditions {
		column, probe := c.TableColumn, &ir.Column{Type: c.TableColumn.Type}
		limits, isKnown := table.Comparison(c.Compared(probe), probe)
		if !b.Require(c.IsEquality() && isKnown && !jdbc.ComparesPadding(column, b.Connection) && ir.TypeOf(c.Given[0]).Known()) {
			return
		}
		b.Limit(column, limits...)
		b.Give(column.Name, c.Given[0])
		if m, isWritten := written.For(c.Column); isWritten {
			a, err := b.Assign(b.Input, m)
			b.Require(err == nil && b.isStoredFrom(a, c.Given[0]))
		}
	}
	b.Set("key", b.Names(conditions.Columns()...))
}

func (b *Brief) isStoredFrom(a Assignment, value ir.Expr) bool {
	checked := a.unchecked()
	cast, isCast := checked.(*ir.Cast)
	return Same(checked, value) || isCast && Same(cast.Value, value) || Same(b.Unstored(a.Stored, a.Column), value)
}

// mostOrderColumns is how many sort keys are worth selecting in place of one number.
const mostOrderColumns = 3

// OrderBy gives the batch its order. That need only hold within each partition.
func (b *Brief) OrderBy(order []ir.SortKey, partition ...ir.Expr) {
	isPlain := func(key ir.SortKey) bool {
		column, ok := key.Value.(*ir.Column)
		mayHaveInstant := ok && column.Type.Base == ir.Timestamp && b.Values.TimeZone != "UTC"
		return ok && !key.Descending && !key.AsJava && (key.NullsFirst || column.Type.NotNull) && !mayHaveInstant
	}
	var names []string
	if len(order) == 0 || len(order) > mostOrderColumns || !All(order, isPlain) {
		names = []string{b.GiveOther("row_order", ir.RowNumber(order, partition...))}
	} else {
		for _, key := range order {
			names = append(names, b.GiveOther(key.Value.(*ir.Column).Name, key.Value))
		}
	}
	b.Set("order_by", names)
}

// HasConstantDefault reports whether the load can give a column its default, which it finds in the gold model's YAML.
func (b *Brief) HasConstantDefault(column ir.TableColumn) bool {
	stored, err := b.Default(column)
	if err != nil {
		return false
	}
	value := b.Unstored(stored, column)
	if column.Default == nil {
		return ir.IsNullLiteral(value)
	}
	_, isConstant := ir.AsLiteral(column.Default)
	return isConstant && (Same(value, column.Default) || ir.IsNullLiteral(value) && ir.IsNullLiteral(column.Default))
}

// CountFrom says after which number the load continues, given the last number as the rule finds it. That must be the highest
// one of the table, or the greater of that and a constant.
func (b *Brief) CountFrom(last ir.Expr) {
	call, ok := last.(*ir.Call)
	if !b.Require(ok) || call.Func == "coalesce" {
		return
	}
	floor, isConstant := ir.AsLiteral(call.Args[1])
	if b.Require(isConstant && len(call.Args) == 2) {
		b.Fact("numbers_after", floor.Text)
	}
}
