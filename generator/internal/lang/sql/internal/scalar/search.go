package scalar

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func searchFunctions() []function {
	return []function{
		{"substring, substr", named, 2, 3, (*Builder).substring},
		{"mid", mysql, 2, 3, (*Builder).substring},
		{"left", postgres | mysql | sqlserver | h2, 2, 2, (*Builder).left},
		{"right", postgres | mysql | sqlserver | h2, 2, 2, (*Builder).right},
		{"stuff", sqlserver, 4, 4, (*Builder).stuff},
		{"position", all, 2, 2, (*Builder).locate},
		{"locate", mysql | h2, 2, 3, (*Builder).locate},
		{"charindex", sqlserver, 2, 3, (*Builder).locate},
		{"strpos", postgres, 2, 2, (*Builder).instr},
		{"instr", mysql | sqlite | h2 | generic, 2, 2, (*Builder).instr},
		{"instr", oracle, 2, 4, (*Builder).oracleInstr},
		{"starts_with", postgres, 2, 2, func(b *Builder, args []Value) Value {
			return of(ir.Func("starts_with", boolean, b.textArgument(args[0]), b.textArgument(args[1])))
		}},
		{"split_part", postgres, 3, 3, (*Builder).splitPart},
		{"substring_index", mysql, 3, 3, (*Builder).substringIndex},
		{"find_in_set", mysql, 2, 2, (*Builder).findInSet},
	}
}

func (b *Builder) substring(args []Value) Value {
	text := b.textArgument(args[0])
	if b.in(postgres) && args[1].isText() {
		return b.patternSubstring(text, args[1:])
	}
	bounds := []ir.Expr{b.count(args[1])}
	if len(args) > 2 {
		bounds = append(bounds, b.count(args[2]))
	}
	start, fixedStart := wholeConstant(bounds[0])
	size, fixedSize := wholeConstant(bounds[len(bounds)-1])
	switch {
	case fixedStart && start > 0 && fixedSize && size >= 0:
		return b.textResult(substr(text, bounds...))
	case b.in(postgres | sqlserver):
		return of(intrinsic.SQLSubstring.Call(append([]ir.Expr{text}, bounds...)...))
	case b.in(oracle | h2):
		bounds[0] = ir.If(compared(bounds[0], ir.OpEq, 0), whole(1), bounds[0])
	case b.in(sqlite):
		return of(intrinsic.SQLSubstring.Call(append([]ir.Expr{text}, bounds...)...).With("rules", "sqlite"))
	}
	return b.textResult(intrinsic.SQLSubstring.Call(append([]ir.Expr{text}, bounds...)...).With("rules", "mysql"))
}

// endLength gives how many characters LEFT and RIGHT keep.
func (b *Builder) endLength(text ir.Expr, count Value) ir.Expr {
	n := b.count(count)
	whenNegative := whole(0)
	if b.in(postgres) {
		whenNegative = atLeast(ir.Add(length(text), n), 0)
	} else if b.in(sqlserver) {
		whenNegative = ir.Fail(ir.Text("Invalid length parameter passed to the LEFT or RIGHT function"), bigint)
	}
	return ir.If(compared(n, ir.OpLt, 0), whenNegative, n)
}

func (b *Builder) left(args []Value) Value {
	text := b.textArgument(args[0])
	return of(substr(text, whole(1), b.endLength(text, args[1])))
}

func (b *Builder) right(args []Value) Value {
	text := b.textArgument(args[0])
	return of(intrinsic.SQLRight.Call(text, b.endLength(text, args[1])))
}

func (b *Builder) stuff(args []Value) Value {
	text, start, size := b.text(args[0]), b.count(args[1]), b.count(args[2])
	fits := ir.And(ir.Compare(ir.OpBetween, start, whole(1), length(text)), compared(size, ir.OpGe, 0))
	inserted := ir.Coalesce(b.text(args[3]), ir.Text(""))
	return of(ir.If(fits, ir.Concat(substr(text, whole(1), plus(start, -1)), inserted, substr(text, b.combine(ir.OpAdd, start, size))), nil))
}

// searched gives the forms in which the database looks for one text in another.
func (b *Builder) searched(within, sought Value) (ir.Expr, ir.Expr) {
	if !b.in(mysql | sqlserver) {
		return b.textArgument(within), b.textArgument(sought)
	}
	rules := b.searchRules(within, sought)
	return rules.Searched(b.text(within)), rules.Searched(b.text(sought))
}

func (b *Builder) instr(args []Value) Value { return b.locate([]Value{args[1], args[0]}) }

func (b *Builder) locate(args []Value) Value {
	within, sought := b.searched(args[1], args[0])
	var found ir.Expr = ir.Func("strpos", bigint, within, sought)
	if len(args) > 2 {
		start := b.count(args[2])
		if b.in(sqlserver) {
			start = atLeast(start, 1)
		}
		found = positionFrom(within, sought, start)
	}
	if b.in(sqlserver) {
		found = ir.If(ir.And(compared(length(sought), ir.OpEq, 0), ir.IsNotNull(within)), whole(0), found)
	}
	return small(found)
}

func positionFrom(within, sought, start ir.Expr) ir.Expr {
	return intrinsic.SQLPosition.Call(within, sought, start)
}

func (b *Builder) oracleInstr(args []Value) Value {
	within, sought := b.searched(args[0], args[1])
	if len(args) == 2 {
		return small(ir.Func("strpos", bigint, within, sought))
	}
	const mostOccurrences = 4
	start, occurrence := b.count(args[2]), 1
	if len(args) > 3 {
		if occurrence, _ = wholeConstant(b.count(args[3])); occurrence < 1 || occurrence > mostOccurrences {
			return b.Refuse("instr for an occurrence other than 1 to %d", mostOccurrences)
		}
	}
	find := func(within, sought, start ir.Expr) ir.Expr {
		found := positionFrom(within, sought, start)
		for range occurrence - 1 {
			found = positionFrom(within, sought, ir.Coalesce(plus(ir.NullIf(found, whole(0)), 1), whole(0)))
		}
		return found
	}
	switch from, fixed := wholeConstant(start); {
	case from == -1:
		reversed := find(ir.Func("reverse", varchar, within), ir.Func("reverse", varchar, sought), whole(1))
		return small(ir.If(compared(reversed, ir.OpEq, 0), whole(0), ir.Sub(plus(ir.Sub(length(within), length(sought)), 2), reversed)))
	case fixed && from < 0:
		return b.Refuse("instr from a negative position other than -1")
	}
	return small(ir.If(compared(start, ir.OpLt, 0), ir.Fail(ir.Text("instr from a negative position is not translated"), bigint), find(within, sought, start)))
}

// delimiter reads an argument by which a text is split.
func (b *Builder) delimiter(v Value) ir.Expr {
	delimiter := b.fixed(v, "a delimiter")
	if delimiter == "" {
		b.Refuse("an empty delimiter")
	}
	return ir.Text(delimiter)
}

func (b *Builder) splitPart(args []Value) Value {
	return of(intrinsic.SQLSplitPart.Call(b.textArgument(args[0]), b.delimiter(args[1]), b.count(args[2])))
}

func (b *Builder) substringIndex(args []Value) Value {
	delimiter, isFixed := textConstant(args[1].Expr)
	if count, _ := wholeConstant(args[2].Expr); args[0].uncut != nil && isFixed && count > 0 {
		// The first members of a list are the same whether or not its end is cut.
		start := b.substringIndex([]Value{of(args[0].uncut), args[1], args[2]})
		return of(b.withinLongestList(start.Expr, max(len(delimiter)-1, 0)))
	}
	return of(intrinsic.SQLSubstringIndex.Call(b.text(args[0]), b.delimiter(args[1]), b.count(args[2])))
}

func (b *Builder) findInSet(args []Value) Value {
	list, sought := b.searched(args[1], args[0])
	comma := ir.Text(",")
	enclosed := ir.Concat(comma, list, comma)
	before := substr(enclosed, whole(1), ir.Func("strpos", bigint, enclosed, ir.Concat(comma, sought, comma)))
	commas := ir.Sub(length(before), length(ir.Func("replace", varchar, before, comma, ir.Text(""))))
	impossible := ir.Or(ir.Eq(list, ir.Text("")), compared(ir.Func("strpos", bigint, sought, comma), ir.OpGt, 0))
	return small(ir.If(ir.And(impossible, ir.IsNotNull(commas)), whole(0), commas))
}
