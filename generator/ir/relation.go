package ir

import "github.com/ekos-gen/ekos-gen/generator/diag"

// Relation is a bag of rows, with no order. The set of nodes is closed.
//
// No node lists the columns to keep: every column of the input stays available, except behind an Alias, a Group or a
// SetOp, and only those that something needs are printed. That is how dropped sort keys travel.
type Relation interface{ isRelation() }

// Binding defines a column.
type Binding struct {
	Column *Column
	Value  Expr
}

// Bind defines a new column.
func Bind(name string, value Expr) Binding {
	return Binding{Column: &Column{Name: name, Type: TypeOf(value)}, Value: value}
}

// Scan reads one version of a table. Each column has the name of a column of the table.
type Scan struct {
	Version *Version
	Columns []*Column
	// As is the alias that the query's author gave the table, if any.
	As string
}

// Values lists its rows. With no columns and one row, it is what a select without a from reads.
type Values struct {
	Columns []*Column
	Rows    [][]Expr
}

// Series has one row for each bigint from 1 to Count, which refers to no column.
type Series struct {
	Column *Column
	Count  Expr
}

// Extend adds columns. A binding may use the ones before it.
type Extend struct {
	Input    Relation
	Bindings []Binding
}

// Filter keeps the rows whose condition is true.
type Filter struct {
	Input Relation
	Where Expr
}

// JoinKind is spelled as in SQL.
type JoinKind string

// The kinds of join.
const (
	InnerJoin JoinKind = "inner join"
	LeftJoin  JoinKind = "left join"
	RightJoin JoinKind = "right join"
	FullJoin  JoinKind = "full join"
	CrossJoin JoinKind = "cross join"
)

// Join pairs rows. The sides must share no column: put an Alias on one. The columns of a side that may be missing must
// have nullable types. On is nil for a cross join; OpSame in it is printed so that both engines can hash it.
type Join struct {
	Kind        JoinKind
	Left, Right Relation
	On          Expr
}

// Group gives one row for each distinct Keys, or exactly one row if there are none. Only the keys and the bindings come
// out. A binding is an expression over Aggregate nodes and keys. With no bindings it is a select distinct.
type Group struct {
	Input    Relation
	Keys     []*Column
	Bindings []Binding
}

// SetKind is spelled as in SQL.
type SetKind string

// The set operations.
const (
	UnionAll     SetKind = "union all"
	Union        SetKind = "union"
	Intersect    SetKind = "intersect"
	IntersectAll SetKind = "intersect all"
	Except       SetKind = "except"
	ExceptAll    SetKind = "except all"
)

// SetOp combines relations by position. From[i][j] is the column of Inputs[i] that becomes Columns[j].
type SetOp struct {
	Kind    SetKind
	Inputs  []Relation
	From    [][]*Column
	Columns []*Column
}

// Limit keeps Count rows, or all if Count is negative, after skipping Offset of them in the given order.
type Limit struct {
	Input         Relation
	Order         []SortKey
	Count, Offset int64
}

// Unnest repeats each row for each element of an array, and drops it if there is none. Position counts from 1.
type Unnest struct {
	Input             Relation
	Array             Expr
	Element, Position *Column
}

// Alias gives fresh columns, Columns[i] for From[i], and hides all others. Name is the table alias in SQL.
type Alias struct {
	Input         Relation
	Name          string
	From, Columns []*Column
}

// Named is a result worth a name. It is printed as a CTE, or becomes a model of its own when several branches read it.
// The generator puts one round every step's output; a rule or a front end may add more.
type Named struct {
	Input Relation
	// Name is the step's name for a step's output. Any other is printed after its step's name, unless Verbatim is set.
	Name     string
	Verbatim bool
	// Fields gives columns their names here.
	Fields []Field
	// Comments are the author's own, printed above the CTE.
	Comments []string
	// Store asks for a table, for a result that is costly and read more than once.
	Store bool
	// Whole keeps all its fields, even those that nothing reads.
	Whole bool
	// Origin and Role are set by the generator, in the nodes that it makes of a rule's.
	Origin *Origin
	Role   Role
}

// Role says what a Named is to its step.
type Role uint8

// The roles of a Named.
const (
	// Part is an intermediate result.
	Part Role = iota
	// Output is the output of a step.
	Output
	// Source is the output of a step that brings rows into a transformation.
	Source
)

// Gap stands for rows that were not translated.
type Gap struct {
	Inputs []Relation
	Gap    *diag.Gap
}

func (*Scan) isRelation()   {}
func (*Values) isRelation() {}
func (*Series) isRelation() {}
func (*Extend) isRelation() {}
func (*Filter) isRelation() {}
func (*Join) isRelation()   {}
func (*Group) isRelation()  {}
func (*SetOp) isRelation()  {}
func (*Limit) isRelation()  {}
func (*Unnest) isRelation() {}
func (*Alias) isRelation()  {}
func (*Named) isRelation()  {}
func (*Gap) isRelation()    {}

// OneRow is a single row with no columns.
func OneRow() Relation { return &Values{Rows: [][]Expr{{}}} }

// IsEmpty reports whether a relation is known to have no rows.
func IsEmpty(rows Relation) bool {
	switch r := rows.(type) {
	case *Values:
		return len(r.Rows) == 0
	case *Filter:
		return IsBool(r.Where, false) || IsEmpty(r.Input)
	case *Extend:
		return IsEmpty(r.Input)
	case *Alias:
		return IsEmpty(r.Input)
	case *Named:
		return IsEmpty(r.Input)
	}
	return false
}

// HasAtMostOneRow reports whether a relation is sure to have one row or none.
func HasAtMostOneRow(rows Relation) bool {
	switch r := rows.(type) {
	case *Limit:
		return r.Count == 1 || HasAtMostOneRow(r.Input)
	case *Extend, *Alias, *Named, *Filter:
		return HasAtMostOneRow(Inputs(r)[0])
	}
	return HasOneRow(rows)
}

// HasOneRow reports whether a relation is sure to have exactly one row.
func HasOneRow(rows Relation) bool {
	switch r := rows.(type) {
	case *Values:
		return len(r.Rows) == 1
	case *Group:
		return len(r.Keys) == 0
	case *Extend, *Alias, *Named:
		return HasOneRow(Inputs(r)[0])
	}
	return false
}
