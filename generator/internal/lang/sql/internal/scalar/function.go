package scalar

import (
	"slices"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// dialects is a set of them.
type dialects uint16

const (
	postgres dialects = 1 << iota
	mysql
	sqlserver
	oracle
	sqlite
	h2
	trino
	databricks
	generic
	// named is every dialect but the generic one, which has only what means the same in all.
	named = generic - 1
	all   = named | generic
)

var dialectBits = map[ir.Dialect]dialects{
	ir.PostgreSQL: postgres, ir.MySQL: mysql, ir.SQLServer: sqlserver, ir.Oracle: oracle, ir.SQLite: sqlite, ir.H2: h2, ir.Generic: generic,
	ir.Trino: trino, ir.Databricks: databricks,
}

func (b *Builder) in(set dialects) bool { return dialectBits[b.Dialect]&set != 0 }

// many is the most arguments of a function that takes any number.
const many = 1 << 30

// function is an entry of the whitelist: a function or an operator, under names that commas separate.
type function struct {
	names       string
	in          dialects
	least, most int
	build       func(*Builder, []Value) Value
}

var functions func() map[string][]function

func init() {
	// The functions apply one another, so their table cannot be a variable's initial value.
	functions = sync.OnceValue(func() map[string][]function {
		byName := map[string][]function{}
		for _, f := range slices.Concat(lakehouseFunctions(), comparisons(), logic(), arithmetic(), mathFunctions(), textFunctions(), searchFunctions(),
			patternFunctions(), clockFunctions(), datePartFunctions(), dateArithmetic(), formatFunctions(), sqliteFunctions(),
			jsonFunctions(), composedFunctions(), randomFunctions(), arrayFunctions(), clockArithmetic(), pieceFunctions()) {
			for name := range strings.SplitSeq(f.names, ", ") {
				byName[name] = append(byName[name], f)
			}
		}
		return byName
	})
}

func findFunction(name string, arguments int, in dialects) *function {
	for _, f := range functions()[name] {
		if f.in&in != 0 && f.least <= arguments && arguments <= f.most {
			return &f
		}
	}
	return nil
}

// Apply applies a function or an operator of the whitelist.
func (b *Builder) Apply(name string, args ...Value) Value {
	f := findFunction(name, len(args), dialectBits[b.Dialect])
	if added := b.Functions.Find(value.SQL, name, len(args)); f == nil && added != nil {
		return b.applyAdded(added, args)
	}
	b.recordUse(name, args)
	if f == nil || slices.ContainsFunc(args, Value.failed) {
		return b.Refuse("%s", name)
	}
	if slices.ContainsFunc(args, func(v Value) bool { return v.array != nil }) && !slices.Contains(takesArrays, name) {
		return b.Refuse("%s of an array", name)
	}
	args = b.withoutJSON(name, args)
	result := b.sqlServerTyped(name, args, b.applyToForms(name, f, args)).collatedAs(args...)
	if expandedSize(result.Expr, maxSize) > maxSize || result.precise != nil && expandedSize(result.precise, maxSize) > maxSize {
		return b.Refuse("an expression that grows past %d operations", maxSize)
	}
	return result
}

// maxSize bounds an expression in which operands have been repeated, which could otherwise double at each level.
const maxSize = 20000

// expandedSize counts nodes until it passes a limit. A macro is taken to repeat its arguments.
func expandedSize(e ir.Expr, limit int) int {
	size, copies := 1, 1
	if _, ok := e.(*ir.Macro); ok {
		copies = 2
	}
	for _, operand := range ir.Operands(e) {
		if size += copies * expandedSize(operand, (limit-size)/copies); size > limit {
			break
		}
	}
	return size
}

// Check returns a gap for the first function, operator or type of a statement that is not on the whitelist.
func Check(uses syntax.Uses, dialect ir.Dialect) error {
	for _, call := range uses.Calls {
		switch {
		case accepts(call, dialectBits[dialect]):
		case dialect == ir.Generic && accepts(call, named):
			return NeedsDialect.Gapf("the meaning of %s depends on the database", strings.TrimPrefix(describe(call), "this form of "))
		default:
			return Untranslated.Gapf("%s is not translated", describe(call))
		}
	}
	for _, cast := range uses.Casts {
		if target := castTarget(cast.Type, dialect); !isCastable(target) && !isJSONType(cast.Type, dialect) {
			return Untranslated.Gapf("a cast to %s is not translated", cast.Type.Name)
		}
	}
	return nil
}

func accepts(call *syntax.Call, in dialects) bool {
	if f := findAggregate(call, in); f != nil {
		return f.accepts(call)
	}
	return isPlain(call) && (findFunction(call.Name, len(call.Args), in) != nil || call.Name == "rownum" && in&(oracle|h2) != 0 ||
		(call.Name == "grouping" || call.Name == "grouping_id") && len(call.Args) > 0 && len(call.Args) < 31)
}

func isPlain(call *syntax.Call) bool {
	return call.Over == nil && call.Filter == nil && call.Order == nil && call.Separator == nil && !call.Star && !call.Distinct
}

func describe(call *syntax.Call) string {
	switch {
	case strings.HasPrefix(call.Name, syntax.RowsOf):
		return "the table function " + strings.TrimPrefix(call.Name, syntax.RowsOf)
	case call.Operator:
		return "the operator " + strings.ToUpper(call.Name)
	case len(functions()[call.Name]) > 0 || findAggregate(call, all) != nil:
		return "this form of the function " + call.Name
	}
	return "the function " + call.Name
}
