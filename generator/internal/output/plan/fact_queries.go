package plan

import (
	"strconv"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The queries about facts are rows over a scan, so that they see each value as the models do. Each comes with a plan of its own.

const (
	// edgeSpace holds all that any of Kettle's steps, Java, JavaScript or a database trims.
	edgeSpace   = `[\x{0}-\x{20}\x{7F}-\x{A0}\x{1680}\x{180E}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}]`
	wholeDigits = `\A-?[0-9]{1,18}`
)

// TestQuery selects the rows of a landed table that break a claim.
func (p *Plan) TestQuery(place Place, claim *Claim) (*Plan, *Model) {
	scan := claim.Table.Last.Scan()
	rows, isBroken := claim.breaks(ir.Stream{Rows: scan}, scan)
	var columns []Column
	for _, name := range claim.Columns {
		columns = append(columns, Column{name, scan.Column(name)})
	}
	return p.standingAlone(&Model{Kind: Test, Rows: rows.Where(isBroken).Rows, Columns: columns}, scan, place)
}

// Probe checks claims about one table in one scan. Its one row has two counts for each: of the rows that break it, and
// of those that could have.
func (p *Plan) Probe(place Place, claims []*Claim) (*Plan, *Model) {
	scan := claims[0].Table.Last.Scan()
	rows, model, group := ir.Stream{Rows: scan}, &Model{}, &ir.Group{}
	for i, claim := range claims {
		broken, seen := ir.CountRows(), ir.CountRows()
		if rows, broken.Filter = claim.breaks(rows, scan); claim.Kind != fact.NotNull {
			seen.Args = []ir.Expr{scan.Column(claim.Columns[0])}
		}
		group.Bindings = append(group.Bindings, ir.Bind("broken_"+strconv.Itoa(i), broken), ir.Bind("seen_"+strconv.Itoa(i), seen))
	}
	for _, binding := range group.Bindings {
		model.Columns = append(model.Columns, Column{binding.Column.Name, binding.Column})
	}
	group.Input, model.Rows = rows.Rows, group
	return p.standingAlone(model, scan, place)
}

func (p *Plan) standingAlone(model *Model, scan *ir.Scan, place Place) (*Plan, *Model) {
	own := &planner{Plan: &Plan{Models: []*Model{model}, liveness: newLiveness(), estate: p.estate}}
	model.Origin, model.Reads = &ir.Origin{}, map[*ir.Version]Read{scan.Version: {Place: place, IsLanded: true}}
	own.markLive(own.Models, func(*ir.Column) bool { return false })
	own.fill(model)
	return own.Plan, model
}

// ComparesRows reports whether checking a claim needs windows.
func (c *Claim) ComparesRows() bool { return c.Kind == fact.Unique || c.Kind == fact.NoCollision }

// breaks gives the condition of the rows that break a claim, and the rows with the columns that it needs.
func (c *Claim) breaks(rows ir.Stream, scan *ir.Scan) (ir.Stream, ir.Expr) {
	count := func(name string, partition ...ir.Expr) (counted ir.Expr) {
		rows, counted = rows.Compute(name, &ir.Window{Func: "count", Partition: partition, Type: ir.BigInt.Type().WithNotNull(true)})
		return counted
	}
	var conditions []ir.Expr
	switch c.Kind {
	case fact.Unique:
		var key []ir.Expr
		for _, name := range c.Columns {
			key = append(key, scan.Column(name))
		}
		conditions = append(conditions, ir.Compare(ir.OpGt, count("rows_with_key", key...), ir.Whole(1)))
	case fact.NoCollision:
		onScan := &ir.Rewriter{Expr: func(_, e ir.Expr) ir.Expr {
			if column, ok := e.(*ir.Column); ok {
				return scan.Column(column.Name)
			}
			return e
		}}
		for _, hash := range c.hashes {
			var code ir.Expr
			rows, code = rows.Compute("hash_code", onScan.Value(hash.Code))
			fields := make([]ir.Expr, len(hash.Fields))
			for i, field := range hash.Fields {
				fields[i] = onScan.Value(field)
			}
			conditions = append(conditions, ir.Compare(ir.OpGt, count("rows_with_hash", code), count("rows_with_value", fields...)))
		}
	default:
		conditions = append(conditions, breaksValue(c.Fact, scan.Column(c.Columns[0])))
	}
	return rows, ir.Or(conditions...)
}

func breaksValue(about fact.Fact, value ir.Expr) ir.Expr {
	length := ir.Func("length", ir.BigInt.Type(), value)
	matches := func(pattern string) ir.Expr { return intrinsic.RegexFind.Call(value, ir.Text(pattern)) }
	switch about.Kind {
	case fact.NotNull:
		return ir.IsNull(value)
	case fact.NotEmpty:
		return ir.Eq(value, ir.Text(""))
	case fact.ASCII:
		return ir.Compare(ir.OpGt, intrinsic.SQLByteLength.Call(value), length)
	case fact.Trimmed:
		return matches(`\A` + edgeSpace + `|` + edgeSpace + `\z`)
	case fact.Fits:
		return ir.Compare(ir.OpGt, length, ir.Whole(int64(about.Length)))
	case fact.Whole:
		return ir.Not(matches(wholeDigits + `\z`))
	case fact.Number:
		return ir.Not(matches(wholeDigits + `(\.[0-9]{1,18})?\z`))
	case fact.Modern:
		return ir.Compare(ir.OpLt, value, ir.Day(time.Date(fact.FirstModernYear, time.January, 1, 0, 0, 0, 0, time.UTC)))
	case fact.WholeSeconds:
		return ir.Compare(ir.OpNe, ir.Func("date_trunc", ir.TypeOf(value), ir.Text("second"), value), value)
	}
	panic("no test for a fact of the kind " + string(about.Kind))
}
