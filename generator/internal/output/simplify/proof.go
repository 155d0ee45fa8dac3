package simplify

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// proof says that something is known to hold, and on which facts that rests. The zero value says that it is not known.
type proof struct {
	holds bool
	facts []*Reliance
}

var sure = proof{holds: true}

func sureIf(holds bool) proof { return proof{holds: holds} }

func (p proof) and(other proof) proof {
	if !p.holds || !other.holds {
		return proof{}
	}
	for _, needed := range other.facts {
		if !slices.Contains(p.facts, needed) {
			p.facts = append(slices.Clip(p.facts), needed)
		}
	}
	return p
}

// or prefers the proof that rests on fewer facts.
func (p proof) or(other proof) proof {
	if !p.holds || other.holds && len(other.facts) < len(p.facts) {
		return other
	}
	return p
}

func forAll[T any](items []T, prove func(T) proof) proof {
	all := sure
	for _, item := range items {
		if all = all.and(prove(item)); !all.holds {
			break
		}
	}
	return all
}

func forAny[T any](items []T, prove func(T) proof) (best proof) {
	for _, item := range items {
		if best = best.or(prove(item)); best.holds && len(best.facts) == 0 {
			break
		}
	}
	return best
}

// evidence hands out proofs from the facts, and keeps those that a rewrite has used.
type evidence struct {
	facts  Facts
	known  map[factKey]*Reliance
	relied []*Reliance
}

type factKey struct {
	version *ir.Version
	kind    fact.Kind
	columns string
	length  int
}

func newEvidence(facts Facts) *evidence {
	return &evidence{facts: facts, known: map[factKey]*Reliance{}}
}

func (e *evidence) ask(version *ir.Version, asked fact.Fact) proof {
	if e.facts == nil || !e.facts.Holds(version, asked) {
		return proof{}
	}
	return e.proofOf(version, asked)
}

func (e *evidence) uniqueKeys(version *ir.Version) [][]string {
	if e.facts == nil {
		return nil
	}
	return e.facts.Keys(version)
}

func (e *evidence) proofOf(version *ir.Version, held fact.Fact) proof {
	key := factKey{version, held.Kind, strings.Join(held.Columns, "\x00"), held.Length}
	if e.known[key] == nil {
		e.known[key] = &Reliance{Version: version, Fact: held}
	}
	return proof{holds: true, facts: []*Reliance{e.known[key]}}
}

func (e *evidence) relyOn(p proof) {
	for _, needed := range p.facts {
		if !slices.Contains(e.relied, needed) {
			e.relied = append(e.relied, needed)
		}
	}
}
