package symexec

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// handler takes the rows on which a script fails.
type handler struct {
	start *Label
	// onFailure runs on the rows that FailIf sends to it.
	onFailure func()
}

// Try runs a body, and then catch for the rows that have failed in it, with the variables as they were at the failure.
func (m *Machine) Try(body, onFailure, catch func()) {
	m.Block(func(end *Label) {
		m.Block(func(start *Label) {
			outer := m.handler
			m.handler = &handler{start, onFailure}
			body()
			m.handler = outer
			m.Exit(end)
		})
		if !m.ended {
			catch()
		}
	})
}

// IsTrying reports whether a failure would be caught.
func (m *Machine) IsTrying() bool { return m.handler != nil }

// Throw sends the rows that get here to the innermost Try, without its onFailure.
func (m *Machine) Throw() { m.Exit(m.handler.start) }

// Finally runs a body, and then last, however the rows leave the body. A failure that nothing catches ends its row at once.
func (m *Machine) Finally(body, last func()) {
	d := m.newDetour()
	m.Block(func(end *Label) { m.within(d, end, body) })
	if !m.ended {
		last()
	}
	m.resume(d)
}

// GiveUpIf stops the build on the rows that get here and meet a condition, since SQL cannot tell what the script does with them.
// Neither a Try nor an error hop takes those rows.
func (m *Machine) GiveUpIf(condition ir.Expr, format string, args ...any) {
	m.fail(condition, true, format, args...)
}

// detour holds back the rows that jump out of a block, so that more code can run before they go on.
type detour struct {
	end *Label
	// way is 0 on the rows that have not jumped, and else counts their label among those in labels.
	way    Variable
	labels []*Label
}

// counted tags the machine's own variables.
const counted marker = "counted"

func (m *Machine) newDetour() *detour {
	d := &detour{}
	d.way = Variable{Scope: d, Name: "way_out"}
	m.Set(d.way, Of(counted, ir.Whole(0)))
	return d
}

func (m *Machine) own(variable Variable) ir.Expr { return m.Get(variable).Forms[0].Expr }

func (m *Machine) within(d *detour, end *Label, code func()) {
	outer := m.detour
	m.detour, d.end = d, end
	code()
	m.detour = outer
}

// divert sends the rows that are bound for a label to the end of the innermost detour.
func (m *Machine) divert(label *Label) {
	d := m.detour
	if !slices.Contains(d.labels, label) {
		d.labels = append(d.labels, label)
	}
	m.Set(d.way, Of(counted, ir.Whole(int64(slices.Index(d.labels, label)+1))))
	m.Exit(d.end)
}

func (m *Machine) goesWay(d *detour, way int) ir.Expr {
	if n, isFixed := m.WholeConstant(m.own(d.way)); isFixed {
		return ir.Bool(n == int64(way))
	}
	return ir.Eq(m.own(d.way), ir.Whole(int64(way)))
}

// resume sends on the rows that a detour has held back.
func (m *Machine) resume(d *detour) {
	for i, label := range d.labels {
		if isOpen := label.depth < len(m.labels); isOpen && !m.ended {
			m.If(m.goesWay(d, i+1), func() { m.Exit(label) }, nil)
		}
	}
	m.Forget(d)
}
