package symexec

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Result is an expression that a script's step needs.
type Result struct {
	// Name is that of its column. Without one it is a condition for a filter, and may give null for false.
	Name string
	Expr ir.Expr
}

// Program is a script as SQL.
type Program struct {
	// Stream is the input with more columns, and no more fields.
	Stream ir.Stream
	// Results are over the stream's rows, in the order in which they were asked for. A named one is a column.
	Results []ir.Expr
	// Fails is true on the rows where the script stops with an error, and Reason says why it may.
	Fails  ir.Expr
	Reason string
	// Unsure is true on the rows that SQL cannot follow, which must stop the build, and Doubt says why they may.
	Unsure ir.Expr
	Doubt  string
	// Carries is set if a result depends on an earlier row.
	Carries bool
}

const (
	// repeatedSize is the largest expression that is repeated rather than given a column, and argumentSize the largest
	// that is handed to a macro, which may repeat it.
	repeatedSize = 5
	argumentSize = 24
	macroSize    = 4
	deepest      = 40
	namedReasons = 3
)

// printer turns the graph of expressions that the results depend on into columns.
type printer struct {
	*Machine
	uses     map[ir.Expr]int
	open     map[ir.Expr]bool
	wanted   map[ir.Expr]Result
	built    map[ir.Expr]built
	bindings []ir.Binding
	// bound finds a binding by the spelling of its value.
	bound  map[string]built
	gaps   []*diag.Gap
	solved map[*ir.Column]ir.Expr
	// halves holds the cuts that may have left half of a character in a text, and keepsWhole those that must fail instead.
	halves     map[ir.Expr][]*ir.Macro
	keepsWhole map[ir.Expr]bool
	loops      map[ir.Expr]uint64
}

type built struct {
	expr               ir.Expr
	size, depth, layer int
}

// Finish gives the SQL for some results, and for the failures. A value that is used once, or is small, stands where it
// is used. Any other becomes a column. Call it once.
func (m *Machine) Finish(input ir.Stream, results ...Result) Program {
	m.Line = 0
	p := &printer{
		Machine: m, solved: map[*ir.Column]ir.Expr{}, halves: map[ir.Expr][]*ir.Macro{}, keepsWhole: map[ir.Expr]bool{}, loops: map[ir.Expr]uint64{},
		uses: map[ir.Expr]int{}, open: map[ir.Expr]bool{}, wanted: map[ir.Expr]Result{}, built: map[ir.Expr]built{},
		bound: map[string]built{},
	}
	fails, reason := m.failure(false)
	unsure, doubt := m.failure(true)
	results = append(slices.Clip(results), Result{Expr: fails}, Result{Expr: unsure})
	for _, result := range results {
		p.count(result.Expr)
		if e := p.node(result.Expr); result.Name != "" && p.wanted[e].Name == "" {
			p.wanted[e] = result
		}
	}
	p.refuseGaps()
	exprs := make([]ir.Expr, len(results))
	for i, result := range results {
		exprs[i] = p.result(result)
	}
	if len(p.bindings) > 0 {
		input.Rows = &ir.Extend{Input: input.Rows, Bindings: numberedOnce(p.bindings)}
	}
	last := len(exprs) - 2
	return Program{
		Stream: input, Results: exprs[:last], Fails: exprs[last], Reason: reason, Unsure: exprs[last+1], Doubt: doubt, Carries: len(p.solved) > 0,
	}
}

func (m *Machine) failure(isUnsure bool) (when ir.Expr, reason string) {
	var conditions []ir.Expr
	var reasons []string
	for _, f := range m.failures {
		if f.isUnsure != isUnsure {
			continue
		}
		conditions = append(conditions, f.when)
		if !slices.Contains(reasons, f.reason) {
			reasons = append(reasons, f.reason)
		}
	}
	if len(reasons) > namedReasons {
		reasons = append(reasons[:namedReasons], "or another line fails")
	}
	return ir.Or(conditions...), strings.Join(reasons, "; ")
}

// node looks through the columns that the machine made, and defines those that were put off.
func (p *printer) node(e ir.Expr) ir.Expr {
	for {
		column, ok := p.Definition(e).(*ir.Column)
		if !ok || p.deferred[column] == nil {
			return p.Definition(e)
		}
		if p.solved[column] == nil {
			p.solved[column] = p.deferred[column]()
		}
		e = p.solved[column]
		if p.names[p.Definition(e)] == "" {
			p.names[p.Definition(e)] = column.Name
		}
	}
}

func (p *printer) count(e ir.Expr) {
	e = p.node(e)
	if p.open[e] {
		p.Must(State.Gapf("its variables feed on each other from row to row, in a way that no window function expresses"))
	}
	if p.uses[e]++; p.uses[e] > 1 {
		return
	}
	if len(p.uses) > mostNodes {
		p.Must(TooLarge.Gapf("its SQL would have more than %d parts", mostNodes))
	}
	if missing, ok := e.(*ir.Unavailable); ok {
		p.gaps = append(p.gaps, missing.Gap)
	}
	p.open[e] = true
	for _, operand := range ir.Operands(e) {
		p.count(operand)
	}
	delete(p.open, e)
	p.followHalves(e)
	p.followLoops(e)
}

// refuseGaps ends the run if a result needs an unavailable value. What no input would mend comes first.
func (p *printer) refuseGaps() {
	if len(p.gaps) == 0 {
		return
	}
	gap := *p.gaps[0]
	gap.Needs, gap.Columns = nil, nil
	for _, other := range p.gaps {
		if other.Code.Cause == diag.Unsupported {
			p.Must(other)
		}
		gap.Needs, gap.Columns = append(gap.Needs, other.Needs...), append(gap.Columns, other.Columns...)
	}
	slices.Sort(gap.Needs)
	slices.SortFunc(gap.Columns, func(a, b diag.Column) int { return strings.Compare(a.String(), b.String()) })
	gap.Needs, gap.Columns = slices.Compact(gap.Needs), slices.Compact(gap.Columns)
	p.Must(&gap)
}

func (p *printer) result(result Result) ir.Expr {
	b := p.build(result.Expr)
	if result.Name == "" {
		return loosened(b.expr)
	}
	if _, isColumn := b.expr.(*ir.Column); !isColumn {
		b = p.bind(result.Name, b, ir.TypeOf(b.expr))
	}
	return b.expr
}

func (p *printer) bind(name string, b built, t ir.Type) built {
	spelled := spelling(b.expr)
	if same, isBound := p.bound[spelled]; isBound && ir.TypeOf(same.expr) == t {
		return same
	}
	if b.layer++; b.layer > mostLayers {
		p.Must(TooLarge.Gapf("its SQL would need more than %d selects, one after another", mostLayers))
	}
	if name == "" {
		name = describe(b.expr)
	}
	column := &ir.Column{Name: name, Type: t}
	p.bindings = append(p.bindings, ir.Binding{Column: column, Value: b.expr})
	p.bound[spelled] = built{expr: column, size: 1, layer: b.layer}
	return p.bound[spelled]
}

func (p *printer) build(e ir.Expr) built {
	e = p.node(e)
	b, done := p.built[e]
	if done {
		return b
	}
	if b = p.rebuild(e); len(ir.Operands(e)) == 0 && !ir.Contains[*ir.Window](e) && !ir.Contains[*ir.Subquery](e) {
		return b
	}
	t := ir.TypeOf(b.expr)
	_, isWindow := e.(*ir.Window)
	result, isResult := p.wanted[e]
	isSmall := b.size <= repeatedSize && !isWindow
	switch {
	case p.loops[e] != 0 && b.size > largestTurn:
		p.Must(TooLarge.Gapf("one turn of a loop would have more than %d parts in SQL", largestTurn))
	case p.loops[e] != 0, isResult && isSmall:
	case isResult:
		b = p.bind(result.Name, b, t)
	case isWindow, p.uses[e] > 1 && !isSmall, b.depth > deepest:
		b = p.bind(p.names[e], b, t)
	}
	p.built[e] = b
	return b
}

// rebuild copies a node over its built operands.
func (p *printer) rebuild(e ir.Expr) built {
	b, t := built{size: 1}, ir.TypeOf(e)
	_, isMacro := e.(*ir.Macro)
	var operands []ir.Expr
	for i, operand := range ir.Operands(e) {
		part := p.build(operand)
		// What no turn of a loop changes is computed before it.
		isInLoop := p.loops[e] != 0 || intrinsic.Calls(e, intrinsic.Loop)
		if p.loops[p.node(operand)] == 0 && (isMacro && part.size > argumentSize || isInLoop && part.size > 1) {
			part = p.bind(p.names[p.node(operand)], part, ir.TypeOf(part.expr))
			p.built[p.node(operand)] = part
		}
		if continuesList(e, i, part.expr) {
			part.depth--
		}
		operands = append(operands, part.expr)
		b.size, b.depth, b.layer = b.size+part.size, max(b.depth, part.depth+1), max(b.layer, part.layer)
		// What a branch assumed does not hold on every row.
		t.NotNull = t.NotNull && (ir.TypeOf(part.expr).NotNull || !ir.TypeOf(operand).NotNull || !dependsOnNull(e, i))
	}
	if _, isSubquery := e.(*ir.Subquery); isMacro || isSubquery {
		b.size += macroSize
	}
	if loop, ok := intrinsic.Loop.Match(e); ok {
		for next := 2; next < len(operands); next += 2 {
			operands[next] = withoutRepeats(operands[next], depthOf(loop))
		}
	}
	if p.keepsWhole[e] {
		e = intrinsic.WholeSubstring.Call(operands...)
	}
	if b.expr = tidied(withOperands(e, operands, t)); p.Amend != nil {
		if amended := p.Amend(e, b.expr); amended != b.expr {
			b.expr, b.size = amended, b.size+macroSize
		}
	}
	return b
}

// dependsOnNull reports whether a null operand can make a node null.
func dependsOnNull(e ir.Expr, operand int) bool {
	switch e := e.(type) {
	case *ir.Case:
		return operand%2 == 1 || operand == 2*len(e.Whens)
	case *ir.Operation:
		return !slices.Contains([]ir.Op{ir.OpSame, ir.OpDiffers, ir.OpIsNull, ir.OpIsNotNull}, e.Op)
	}
	return true
}
