package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var formKeepers = strings.Split("=,<>,<,<=,>,>=,between,in,is not distinct from,is null,isnull,row,coalesce,ifnull,nvl,nvl2,if,nullif,greatest,least", ",")

// keepsForm reports whether a function only compares its arguments, or chooses among them.
func keepsForm(name string) bool { return slices.Contains(formKeepers, name) }

// applyToForms applies a function, with what the database's types add to those of the warehouse.
func (b *Builder) applyToForms(name string, f *function, args []Value) Value {
	switch {
	case slices.ContainsFunc(args, Value.isZoned):
		return b.applyZoned(name, f, args)
	case slices.ContainsFunc(args, Value.isPostgresMoney) && !keepsForm(name):
		return b.applyToMoney(name, f, args)
	case jdbc.ExpectsZeroDates(b.Connection) && slices.ContainsFunc(args, mayBeZeroDate):
		return b.applyToZeroDates(name, f, args)
	}
	return b.unsignedResult(name, args, b.roundedResult(name, args, b.floatResult(name, args, f.build(b, args))))
}

// aggregateForms is applyToForms for an aggregate.
func (b *Builder) aggregateForms(a Aggregation, build func(*Builder, Aggregation) Value) Value {
	if len(a.Args) > 0 && (a.Call.Name == "sum" || a.Call.Name == "avg") && (a.Args[0].isReal() || a.Args[0].places.Set) {
		return b.foldFloats(a, build)
	}
	result := build(b, a)
	if a.Call.Name == "sum" {
		result.sign = signed
	}
	if (a.Call.Name == "min" || a.Call.Name == "max") && len(a.Args) > 0 {
		result.zeroFill = a.Args[0].zeroFill
	}
	return result.Computed()
}

// Computed drops what only a table's own column has. MySQL widens a tinyint(1), which is then no Boolean.
func (v Value) Computed() Value {
	v.traits = v.computed()
	return v
}

func (t traits) computed() traits {
	if t.declared != nil && (t.declared.Form == ir.Flag || t.declared.Members != nil) {
		wider := *t.declared
		wider.Form, wider.Members = "", nil
		t.declared = &wider
	}
	if t.form == ir.Flag {
		t.form = ""
	}
	if t.zeroFill != 0 {
		t.zeroFill = unsurelyFilled
	}
	return t
}

// withForms gives the result of a choice or a UNION what all of its values have.
func withForms(common traits, values []Value) traits {
	present := slices.DeleteFunc(slices.Clone(values), Value.isNull)
	if len(present) == 0 {
		return common
	}
	common.form, common.sign = present[0].form, present[0].sign
	common.places, common.rounded = commonPlaces(present), commonRounded(present)
	for _, v := range present {
		if v.form != common.form && !common.isMoneyWith(v) {
			common.form = ""
		}
		common.sign = min(common.sign, v.sign)
	}
	if declared := common.declared; declared != nil && slices.ContainsFunc(present, func(v Value) bool {
		return v.form != declared.Form || v.places != declared.Places
	}) {
		common.declared = nil
	}
	if common.declared == nil && common.sign == unsignedWide && ir.CommonOf(exprsOf(present)...).IsWhole() {
		common.sign = unsignedNarrow
	}
	return common.computed()
}

// isMoneyWith reports whether money stays money beside a value, as it does beside a quoted constant.
func (t traits) isMoneyWith(v Value) bool {
	return t.form == ir.Money && !ir.Contains[*ir.Column](v.Expr)
}

// memberNumber gives an enum as MySQL computes with it: the place of its member, from 1.
func (b *Builder) memberNumber(v Value) Value {
	if v.isDeclared("set") {
		return b.Refuse("a set as a number")
	}
	var places []ir.When
	for i, member := range v.declared.Members {
		places = append(places, ir.When{If: ir.Eq(v.Expr, ir.Text(member)), Then: whole(i + 1)})
	}
	return small(ir.Choose(append(places, ir.When{If: ir.IsNotNull(v.Expr), Then: whole(0)}), nil))
}

func (v Value) hasMembers() bool { return v.declared != nil && v.declared.Members != nil }

// described gives the column that Kettle's driver takes a computed value for, or nil if its type tells all.
func (v Value) described() *ir.TableColumn {
	column := ir.TableColumn{Type: v.Type(), Storage: ir.Storage{Form: v.form, Places: v.places}}
	switch {
	case v.isZoned():
		return &zonedColumn
	case v.sign == unsignedWide:
		column.Reading = ir.Reading{Kind: ir.KindBigNumber, Length: ir.SizeOf(16), Precision: ir.SizeOf(0)}
	case v.places.Set:
		// MySQL gives a computed float 17 digits and its places, which is more than Kettle reads as a Number.
		column.Reading = ir.Reading{Kind: ir.KindBigNumber, Length: ir.SizeOf(17 + v.places.N), Precision: ir.SizeOf(pick(v.places.N > 0, v.places.N, -1))}
	case v.isReal():
		column.Reading = ir.Reading{Kind: ir.KindNumber, Length: ir.SizeOf(8), Precision: ir.SizeOf(8)}
	case v.isPostgresMoney():
		column.Reading = ir.Reading{Kind: ir.KindNumber}
	default:
		return nil
	}
	return &column
}
