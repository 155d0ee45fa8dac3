package syntax

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Expr is a node of an expression.
type Expr interface{ isExpr() }

// LiteralKind tells constants apart.
type LiteralKind uint8

// The kinds of constant. A Keyword is a bare word that an argument list takes, such as the unit of a date.
const (
	Null LiteralKind = iota
	Boolean
	Number
	String
	Keyword
)

// Literal is a constant. Parts is set for a string, and may hold variables.
type Literal struct {
	Kind  LiteralKind
	Text  string
	Parts ir.Template
	// Quote ends a string, and Backslashes is set if they escape in it.
	Quote       byte
	Backslashes bool
}

// Variable is a Kettle variable that stands, unquoted, for a whole value.
type Variable struct{ ir.Segment }

// Parameter is a question mark, counted from 0.
type Parameter struct{ Index int }

// Column names a column. Names are folded to the case in which the database keeps them.
type Column struct {
	Table, Name string
	Quoted      bool
	// Optional is Oracle's (+).
	Optional bool
}

// Call applies a function or an operator, by its name in lower case. Special syntax, such as that of EXTRACT or
// BETWEEN, is brought into this form, and so is a row of values, as "row".
type Call struct {
	Name string
	Args []Expr
	// Operator is set where the name was not written as a function's.
	Operator bool

	Star, Distinct, IgnoreNulls bool
	Order                       []SortKey
	Filter                      Expr
	// Separator is that of GROUP_CONCAT.
	Separator Expr
	Over      *Window
	// Sequence is the one from which nextval draws.
	Sequence *Table
}

// Case is either form of CASE. Operand and Else may be nil.
type Case struct {
	Operand     Expr
	Whens, Then []Expr
	Else        Expr
}

// Cast is CAST, CONVERT, :: or a typed literal. Style is the third argument of SQL Server's CONVERT, or nil.
type Cast struct {
	Value Expr
	Type  TypeName
	Try   bool
	Style Expr
}

// TypeName is a type as written: its words in lower case, and the numbers in its brackets.
type TypeName struct {
	Name     string
	Sizes    []int
	Unsigned bool
	ZeroFill bool
	// Collation is in lower case, and empty where nothing names one.
	Collation string
	// Members are those of an enum or a set.
	Members []string
}

// Subquery is a query used as a value. Operand is set for ir.Among.
type Subquery struct {
	Kind    ir.SubqueryKind
	Query   *Query
	Operand Expr
	// Text is the query as written.
	Text string
}

func (*Literal) isExpr()   {}
func (*Variable) isExpr()  {}
func (*Parameter) isExpr() {}
func (*Column) isExpr()    {}
func (*Call) isExpr()      {}
func (*Case) isExpr()      {}
func (*Cast) isExpr()      {}
func (*Subquery) isExpr()  {}

// SortKey is one part of an ORDER BY. Nulls is "first", "last" or empty.
type SortKey struct {
	Value      Expr
	Descending bool
	Nulls      string
}

// Window is an OVER clause. Base names a window of the WINDOW clause that it builds on.
type Window struct {
	Base      string
	Partition []Expr
	Order     []SortKey
	Frame     *ir.Frame
}

// Query is a body with the clauses that may surround any body.
type Query struct {
	With          []*CTE
	Body          Body
	Order         []SortKey
	Limit, Offset Expr
	WithTies      bool
	// Parameters is set where a question mark is inside it, or inside a CTE that it reads.
	Parameters bool
}

// CTE is one query of a WITH.
type CTE struct {
	Name     string
	Columns  []string
	Query    *Query
	Comments []string
	// Recursive is set where its query reads it, and MostLevels where the database then stops at some depth.
	Recursive  bool
	MostLevels int
}

// Body is a Select, a SetOp, a Values or a Query in brackets.
type Body interface{ isBody() }

// Select is one SELECT. From is nil where there is none, or only DUAL.
type Select struct {
	Distinct   bool
	DistinctOn []Expr
	Items      []Item
	From       Source
	Where      Expr
	GroupBy    []Expr
	// GroupingSets, if there are several, holds the places in GroupBy of each set's keys.
	GroupingSets [][]int
	Having       Expr
	Windows      map[string]*Window
	// ChangesPlan is set by MySQL's hints that ask for a temporary table, or for none.
	ChangesPlan bool
}

// Item is one entry of a select list. Value is nil for a star, which Table may qualify.
type Item struct {
	Value Expr
	Table string
	Alias string
	// Text is the expression as written.
	Text string
}

// SetOp is UNION, INTERSECT or EXCEPT.
type SetOp struct {
	Kind        ir.SetKind
	Left, Right Body
}

// Values is a list of rows.
type Values struct{ Rows [][]Expr }

func (*Select) isBody() {}
func (*SetOp) isBody()  {}
func (*Values) isBody() {}
func (*Query) isBody()  {}

// Source is a Table, a Derived, a Series or a Join.
type Source interface{ isSource() }

// Table reads a table, or the CTE of that name if there is one.
type Table struct {
	Schema, Name string
	CTE          *CTE
	Alias        string
	Columns      []string
	// OfFunction is set for a table that a stored function reads. The caller's session does not change what its name means.
	OfFunction bool
}

// Called gives the name by which the query refers to the table.
func (t *Table) Called() string { return cmp.Or(t.Alias, t.Name) }

// Derived is a query in a FROM.
type Derived struct {
	Query   *Query
	Alias   string
	Columns []string
	// Lateral is set where it may refer to the sources before it.
	Lateral bool
}

// Series is generate_series in a FROM.
type Series struct {
	Args          []Expr
	Alias, Column string
}

// Join pairs two sources. A Comma is a cross join that a WHERE may narrow.
type Join struct {
	Kind           ir.JoinKind
	Left, Right    Source
	On             Expr
	Using          []string
	Natural, Comma bool
}

func (*Table) isSource()   {}
func (*Derived) isSource() {}
func (*Series) isSource()  {}
func (*Join) isSource()    {}
