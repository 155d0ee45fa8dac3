package infer

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// rung is a type to lower a column with, and the landed types that it stands for.
type rung struct {
	taken   ir.TableColumn
	accepts string
	// other is another of the accepted types. If the models differ under it, they are right for fewer, and the next rung is taken.
	// It is unknown on a rung that accepts nothing which Kettle or the database would tell apart.
	other ir.TableColumn
}

const (
	// numberDigits is the widest decimal that Kettle reads as a Number.
	numberDigits = 15
	// usualScale is that of most decimals, and wideScale holds nearly all.
	usualScale, wideScale, widestScale = 2, 4, 8
	// longText is longer than any column that is written, so that it fits none by its length alone.
	longText = 1 << 24
)

func declared(definition string, dialect ir.Dialect) ir.TableColumn {
	return catalog.Define("", definition, dialect)
}

func decimal(precision, scale int) ir.TableColumn {
	return ir.TableColumn{Declared: "numeric", Type: ir.DecimalType(precision, scale)}
}

var (
	text      = ir.TableColumn{Declared: "varchar", Type: ir.Varchar.Type()}
	boundText = ir.TableColumn{Declared: "varchar", Type: ir.Varchar.Type(), Length: ir.SizeOf(longText)}
	integer   = ir.TableColumn{Declared: "integer", Type: ir.Int.Type()}
	bigint    = ir.TableColumn{Declared: "bigint", Type: ir.BigInt.Type()}
	timestamp = ir.TableColumn{Declared: "timestamp", Type: ir.Timestamp.Type(), Precision: ir.SizeOf(6)}

	// plainMoments are the usual types for a time that keep less than microseconds.
	plainMoments = map[ir.Dialect]ir.TableColumn{
		ir.MySQL: declared("datetime", ir.MySQL), ir.SQLServer: declared("datetime", ir.SQLServer), ir.Oracle: declared("date", ir.Oracle),
	}
)

// ladder lists the rungs of the column's shape, from the one that accepts most.
func (c *column) ladder() []rung {
	dialect := c.table.Dialect
	switch c.shape {
	case evidence.Whole:
		if dialect == ir.Oracle {
			return []rung{
				{decimal(18, 0), "whole number or decimal(1-18, 0)", decimal(17, 0)}, {taken: decimal(10, 0), accepts: "decimal(10, 0)"},
			}
		}
		return []rung{{bigint, "whole number", integer}, {taken: integer, accepts: "integer"}}
	case evidence.Decimal:
		return append(c.anyFraction(), c.decimals()...)
	case evidence.Date:
		if dialect != ir.Oracle {
			return exactly("date", ir.Date)
		}
		return moments(dialect)
	case evidence.Timestamp:
		rungs := moments(dialect)
		if dialect == ir.Oracle || c.table.isBuilt() || scoresOfName(c.name)[evidence.Timestamp] > 0 {
			return rungs
		}
		return append([]rung{{rungs[0].taken, rungs[0].accepts + " or date", exactly("date", ir.Date)[0].taken}}, rungs...)
	case evidence.Double:
		return append(c.anyFraction(), exactly("double", ir.Double)...)
	case evidence.Boolean:
		return exactly("boolean", ir.Boolean)
	case evidence.Binary:
		return exactly("varbinary", ir.Binary)
	default:
		if c.table.isBuilt() {
			return []rung{{taken: text, accepts: "varchar"}} // As for any table without DDL, no length is enforced.
		}
		return []rung{{text, "varchar", boundText}}
	}
}

func exactly(name string, base ir.Base) []rung {
	return []rung{{taken: ir.TableColumn{Declared: name, Type: base.Type()}, accepts: name}}
}

// anyFraction is the rung for a number that only Kettle computes with, which reads a narrow decimal as a double.
func (c *column) anyFraction() []rung {
	if c.table.isBuilt() || c.roundsOthers || c.votes[evidence.Decimal] != nil {
		return nil
	}
	accepts := fmt.Sprintf("double or decimal(1-%d, 1-%d)", numberDigits, numberDigits)
	return []rung{{ir.TableColumn{Declared: "double", Type: ir.Double.Type()}, accepts, decimal(numberDigits, wideScale)}}
}

func (c *column) decimals() []rung {
	scale := usualScale
	if c.scale > 0 && (c.scale <= wideScale || c.table.isBuilt()) {
		scale = min(c.scale, widestScale)
	}
	wide := min(max(wideScale, c.scale), widestScale)
	rungs := []rung{
		{decimal(numberDigits, wide), fmt.Sprintf("decimal(1-%d, 1-%d)", numberDigits, wide), decimal(numberDigits-2, wide-1)},
		{decimal(numberDigits, scale), fmt.Sprintf("decimal(1-%d, %d)", numberDigits, scale), decimal(numberDigits-1, scale)},
		{taken: decimal(10, scale), accepts: fmt.Sprintf("decimal(10, %d)", scale)},
	}
	if c.table.isBuilt() || c.roundsOthers {
		return rungs[1:] // A column rounds what is stored in it, too.
	}
	return rungs
}

func moments(dialect ir.Dialect) []rung {
	if plain, isCoarser := plainMoments[dialect]; isCoarser {
		return []rung{{taken: plain, accepts: fmt.Sprintf("timestamp(%d)", plain.Precision.N)}}
	}
	return []rung{{taken: timestamp, accepts: "timestamp"}}
}

// varies reports whether the column stands for types that might give different rows.
func (c *column) varies() bool {
	return c.isTyped() && c.table.isLanded() && c.ladder()[c.rung].other.Type.Known()
}

// descend takes the next rung. Only text has none, as a landed table does not tell its length.
func (c *column) descend() {
	if c.rung+1 < len(c.ladder()) {
		c.rung++
	} else {
		c.refuseForLength()
	}
}

func (c *column) refuseForLength() {
	c.refusal = fmt.Sprintf("the declared length of %s matters, and its landed table does not tell that", c)
}

func (t *table) variesInOrder() bool {
	return t.isStarred && t.listsAll() && !t.isOrdered && len(t.columns) > 1
}
