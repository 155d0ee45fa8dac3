package simplify_test

import (
	"slices"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The conformance cases show that simplified SQL gives Kettle's rows. These show where simplifying must stop.

func emptyAsNull(text ir.Expr) ir.Expr { return ir.NullIf(text, ir.Text("")) }

func numberedBy(partition ...ir.Expr) ir.Expr { return ir.RowNumber(nil, partition...) }

func byID(o orders) *ir.Column       { return o.id }
func byCode(o orders) *ir.Column     { return o.code }
func byCustomer(o orders) *ir.Column { return o.customer }

const (
	stays  = ""
	single = "cast(1 as bigint)"
)

func TestSimplifies(t *testing.T) {
	tests := map[string]struct {
		build         func(o *orders) ir.Expr
		want          string
		known, relied facts
	}{
		"a key has one row":               {build: func(o *orders) ir.Expr { return numberedBy(o.id) }, want: single},
		"nulls repeat in a unique column": {build: func(o *orders) ir.Expr { return numberedBy(o.code) }},
		"unless a filter has dropped them": {want: single, build: func(o *orders) ir.Expr {
			o.Stream = o.Where(ir.IsNotNull(o.code))
			return numberedBy(o.code)
		}},
		"empty texts and nulls fall together": {build: func(o *orders) ir.Expr { return numberedBy(emptyAsNull(o.note)) }, known: facts{"unique note"}},
		"a lookup by a key keeps the key": {want: single, build: func(o *orders) ir.Expr {
			o.joinedTo(ir.InnerJoin, ir.OpEq, o.note, byCode)
			return numberedBy(o.id)
		}},
		"a null finds every null": {build: func(o *orders) ir.Expr {
			o.joinedTo(ir.InnerJoin, ir.OpSame, o.note, byCode)
			return numberedBy(o.id)
		}},
		"a join by another column repeats rows": {build: func(o *orders) ir.Expr {
			o.joinedTo(ir.LeftJoin, ir.OpEq, o.customer, byCustomer)
			return numberedBy(o.id)
		}},
		"the misses of a left join share a null": {build: func(o *orders) ir.Expr {
			return numberedBy(o.joinedTo(ir.LeftJoin, ir.OpEq, o.id, byID).id)
		}},
		"a miss makes a key null": {known: facts{"not_null id"}, build: func(o *orders) ir.Expr {
			return ir.Coalesce(o.joinedTo(ir.LeftJoin, ir.OpEq, o.customer, byID).id, ir.Whole(0))
		}},
		"no tie is left after a key": {want: "lag(note) over (order by customer, id)", build: func(o *orders) ir.Expr {
			order := []ir.SortKey{{Value: o.customer}, {Value: o.id}, {Value: o.note}}
			return &ir.Window{Func: "lag", Args: []ir.Expr{o.note}, Order: order, Type: o.note.Type}
		}},
		"equal doubles may be spelled differently": {build: func(o *orders) ir.Expr {
			return numberedBy(o.ratio, intrinsic.DoubleText.Call(o.ratio))
		}},
		"a failure is not folded away": {build: func(o *orders) ir.Expr {
			checked := ir.Coalesce(o.note, ir.Fail(ir.Text("no note"), o.note.Type))
			return &ir.Operation{Op: ir.OpIsNull, Args: []ir.Expr{checked}, Type: ir.Boolean.Type().WithNotNull(true)}
		}},
		"a filter does not stand in for a guard": {build: func(o *orders) ir.Expr {
			o.Stream = o.Where(ir.IsNotNull(o.note))
			return ir.If(ir.IsNotNull(o.note), intrinsic.Store.Call(o.code).With("column", "code").With("not_null", true), nil)
		}},
		"a constant decides a branch": {want: "note", build: func(o *orders) ir.Expr {
			var kind *ir.Column
			o.Stream, kind = o.Compute("kind", ir.If(ir.IsNull(o.code), ir.Text("a"), ir.Text("b")))
			return ir.If(ir.Eq(kind, ir.Text("c")), o.code, emptyAsNull(o.note))
		}, known: facts{"not_empty note", "ascii note"}, relied: facts{"not_empty note"}},
		"a value that may be null is not false": {build: func(o *orders) ir.Expr {
			return ir.Eq(ir.If(ir.IsNull(o.code), ir.Text("a"), nil), ir.Text("c"))
		}},
		"a fact makes a key": {
			build: func(o *orders) ir.Expr { return numberedBy(o.customer) },
			want:  single, known: facts{"unique customer"}, relied: facts{"unique customer"},
		},
		"a declared key needs no fact": {
			build: func(o *orders) ir.Expr { return numberedBy(o.customer, o.id) },
			want:  single, known: facts{"unique customer"},
		},
		"half a proof relies on nothing": {
			build: func(o *orders) ir.Expr { return intrinsic.Upper.Call(ir.Concat(o.note, o.code)) }, known: facts{"ascii note"},
		},
		"digits are cast": {
			build: func(o *orders) ir.Expr {
				return intrinsic.ParseNumber.CallAs(ir.BigInt.Type(), o.note).With("type", "bigint")
			},
			want: "cast(note as bigint)", known: facts{"whole_number note"}, relied: facts{"whole_number note"},
		},
		"a point that groups digits is no decimal point": {known: facts{"number note"}, build: func(o *orders) ir.Expr {
			return intrinsic.ParseNumber.CallAs(ir.Double.Type(), o.note).With("decimal", ",").With("grouping", ".")
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			o := scanOrders()
			value := test.build(&o)
			if test.want == stays {
				test.want = ir.DumpExpr(value)
			}
			got, relied := simplified(t, o.Stream, value, test.known)
			if got != test.want || !slices.Equal(relied, test.relied) {
				t.Errorf("got %s relying on %q, want %s relying on %q", got, relied, test.want, test.relied)
			}
		})
	}
}
