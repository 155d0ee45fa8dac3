// Package built reads SQL statements back from the expressions that spell them.
//
// A script joins constant SQL and the texts of values. This package undoes that: it gives the constant SQL with a hole for
// each value, the values as the database would read them, and the rows on which a value would break out of its hole.
package built

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	varchar = ir.Varchar.Type()
	bigint  = ir.BigInt.Type()
)

// Statement is the SQL that some of the rows spell.
type Statement struct {
	When ir.Expr
	// Text has a sql.Hole for each of Values. Quoted says which of them stand inside a literal.
	Text   ir.Template
	Values []ir.Expr
	Quoted []bool
	// Breaks is true on the rows whose values would change the statement.
	Breaks ir.Expr
	// IsListed is set where exactly one row spells it.
	IsListed bool
}

// Source says where a text comes from and where it goes.
type Source struct {
	Rows    ir.Relation
	Dialect ir.Dialect
	// InFile is set for a text that is read back line by line.
	InFile bool
	// Parameter gives the text of an expression that is a parameter, which must then keep its value.
	Parameter func(ir.Expr) (string, bool)
}

// The limits bound the work on a text, and its different forms.
const (
	mostWork  = 2_000_000
	mostForms = 8
)

type reader struct {
	Source
	definitions map[*ir.Column]ir.Expr
	known       map[position][]form
	takesPaths  bool
	work        int
	err         error
}

// position is an expression, and whether a literal is open where it starts.
type position struct {
	expr     ir.Expr
	inQuotes bool
}

func (s Source) reader() *reader {
	r := &reader{Source: s, definitions: map[*ir.Column]ir.Expr{}, known: map[position][]form{}}
	r.define(s.Rows)
	return r
}

// define gathers the bindings whose operands can still be computed from the rows.
func (r *reader) define(rows ir.Relation) {
	switch rows := rows.(type) {
	case *ir.Named:
		r.define(rows.Input)
	case *ir.Filter:
		r.define(rows.Input)
	case *ir.Unnest:
		r.define(rows.Input)
	case *ir.Join:
		if rows.Kind == ir.CrossJoin || rows.Kind == ir.InnerJoin || rows.Kind == ir.LeftJoin {
			r.define(rows.Left)
		}
	case *ir.Extend:
		for _, binding := range rows.Bindings {
			if !ir.Contains[*ir.Window](binding.Value) && !ir.Contains[*ir.Subquery](binding.Value) {
				r.definitions[binding.Column] = binding.Value
			}
		}
		r.define(rows.Input)
	}
	if constants, ok := rows.(*ir.Values); ok && len(constants.Rows) == 1 {
		for i, column := range constants.Columns {
			r.definitions[column] = constants.Rows[0][i]
		}
	}
}

// defined looks through columns and conversions.
func (r *reader) defined(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Conversion:
		return r.defined(e.Result)
	case *ir.Column:
		if definition := r.definitions[e]; definition != nil {
			return r.defined(definition)
		}
	}
	return e
}

// Path gives the name of a file, if it is the same on every row.
func (s Source) Path(text ir.Expr) (string, bool) {
	r := s.reader()
	r.takesPaths = true
	return r.constant(text, true)
}

// Present is true where a text is not null.
func (s Source) Present(text ir.Expr) ir.Expr { return s.reader().present(text) }

func (r *reader) constant(text ir.Expr, takesParameters bool) (string, bool) {
	if !r.spend(1) {
		return "", false
	}
	switch e := r.defined(text).(type) {
	case *ir.Literal:
		return e.Text, !e.Null && e.Type.Base == ir.Varchar
	case *ir.Unavailable:
		if r.takesPaths && e.Path != nil {
			path, err := e.Path.Resolved()
			return path, err == nil
		}
	case *ir.Call:
		if e.Func == "coalesce" || e.Func == "nullif" {
			known, ok := r.constant(e.Args[0], takesParameters)
			other, _ := r.constant(e.Args[1], false)
			return known, ok && (e.Func == "coalesce" || known != other && ir.TypeOf(e.Args[1]).NotNull && len(ir.Operands(e.Args[1])) == 0)
		}
	case *ir.Operation:
		var whole strings.Builder
		for _, part := range e.Args {
			known, ok := r.constant(part, takesParameters)
			if !ok || e.Op != ir.OpConcat || !r.spend(len(known)) {
				return "", false
			}
			whole.WriteString(known)
		}
		return whole.String(), true
	}
	if takesParameters {
		return r.Parameter(r.defined(text))
	}
	return "", false
}

func (r *reader) refuse(reason string) {
	if r.err == nil {
		r.err = diag.Construct.Gapf("%s", reason)
	}
}

func (r *reader) spend(work int) bool {
	if r.work += work; r.work > mostWork {
		r.refuse("the text of its statements is too large")
	}
	return r.err == nil
}

// Statements reads a text. Rows on which it is null or blank are in none of the statements. The error is a gap.
func (s Source) Statements(text ir.Expr) ([]Statement, error) { return s.reader().statements(text) }

func (r *reader) statements(text ir.Expr) ([]Statement, error) {
	var statements []Statement
	for _, f := range r.read(text, false) {
		if f.inQuotes {
			r.refuse("a quote in its statement is never closed")
		}
		if slices.ContainsFunc(f.items, func(i item) bool { return i.role != plain || strings.Trim(i.text, " \t\r\n;") != "" }) {
			statements = append(statements, r.statement(f))
		}
	}
	return statements, r.err
}

func (r *reader) statement(f form) Statement {
	s := Statement{When: f.when}
	var breaks []ir.Expr
	var text strings.Builder
	for _, i := range f.items {
		if i.text != "" {
			text.WriteString(i.text)
			continue
		}
		before, quote := text.String(), ""
		text.Reset()
		if i.role == quoted && !i.mayBeNull {
			quote = "'"
			if escapePrefix.MatchString(before) {
				r.refuse("a value stands in a literal with backslash escapes")
			}
		}
		s.Text = append(s.Text, ir.Segment{Text: before + quote}, sql.Hole(len(s.Values)))
		s.Values, s.Quoted, breaks = append(s.Values, i.value), append(s.Quoted, quote != ""), append(breaks, i.breaks)
		text.WriteString(quote)
	}
	s.Text, s.Breaks = append(s.Text, ir.Segment{Text: text.String()}), ir.And(f.when, ir.Or(breaks...))
	return s
}
