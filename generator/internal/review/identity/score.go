package identity

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The weights of a score, and the least that is proposed. Tables that share nothing but a name stay under it, unless
// the columns of one are not known.
const (
	nameWeight, columnWeight, typeWeight = 0.4, 0.45, 0.15
	nameAloneWeight                      = 0.65
	leastScore                           = 0.55
	leastColumnLikeness                  = 0.7
	// tellingColumns is how many columns must pair off before that counts in full: most tables have an id and a name.
	tellingColumns = 4
)

// entity is a table as it is scored.
type entity struct {
	name, connection, place string
	words                   []string
	columns                 []attribute
	// spelled holds each column's words, joined.
	spelled map[string]bool
}

type attribute struct {
	name  string
	words []string
	held  ir.Type
}

// entityOf takes the columns that steps have read where nothing else describes the table.
func entityOf(table *pipeline.Table, read []*ir.Column) *entity {
	e := &entity{
		name: strings.ToLower(table.Name.String()), connection: strings.ToLower(table.Name.Connection), place: table.Place,
		words:   without(wordsOf(table.Name.Name), func(w string) bool { return slices.Contains(roles, w) }),
		spelled: map[string]bool{},
	}
	add := func(name string, held ir.Type) {
		words := without(wordsOf(name), func(w string) bool {
			return slices.ContainsFunc(e.words, func(own string) bool { return wordLikeness(own, w) >= 0.8 })
		})
		if name = strings.ToLower(name); !slices.ContainsFunc(e.columns, func(a attribute) bool { return a.name == name }) {
			e.columns, e.spelled[strings.Join(words, "")] = append(e.columns, attribute{name, words, held}), true
		}
	}
	for _, column := range table.Last.Schema.Columns {
		add(column.Name, column.Type)
	}
	for _, column := range read {
		add(column.Name, column.Type)
	}
	return e
}

// score gives 0 for tables that are plainly unlike, without pairing their columns.
func score(a, b *entity) (float64, map[string]string) {
	named, shared := likeness(a.words, b.words), 0
	for spelled := range a.spelled {
		if b.spelled[spelled] {
			shared++
		}
	}
	if named == 0 && shared < tellingColumns {
		return 0, nil
	}
	if len(a.columns) == 0 || len(b.columns) == 0 {
		return rounded(nameAloneWeight * named), nil
	}
	pairs, typed := pairColumns(a, b)
	paired := float64(len(pairs))
	overlap := (paired/float64(min(len(a.columns), len(b.columns))) + 2*paired/float64(len(a.columns)+len(b.columns))) / 2
	telling := max(named, min(1, paired/tellingColumns))
	return rounded(nameWeight*named + telling*(columnWeight*overlap+typeWeight*typed)), pairs
}

func rounded(x float64) float64 { return math.Round(x*100) / 100 }

// pairColumns takes the most alike first. It also gives the share of pairs whose types agree, in which an unknown one counts half.
func pairColumns(a, b *entity) (map[string]string, float64) {
	type pair struct {
		first, second attribute
		likeness      float64
	}
	var candidates []pair
	for _, first := range a.columns {
		for _, second := range b.columns {
			if first.name == second.name {
				candidates = append(candidates, pair{first, second, 2})
			} else if alike := likeness(first.words, second.words); alike >= leastColumnLikeness {
				candidates = append(candidates, pair{first, second, alike})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y pair) int { return cmp.Compare(y.likeness, x.likeness) })
	pairs, taken, agreeing := map[string]string{}, map[string]bool{}, 0.0
	for _, p := range candidates {
		if pairs[p.first.name] != "" || taken[p.second.name] {
			continue
		}
		pairs[p.first.name], taken[p.second.name] = p.second.name, true
		if _, fits := ir.Common(p.first.held, p.second.held); !p.first.held.Known() || !p.second.held.Known() {
			agreeing += 0.5
		} else if fits {
			agreeing++
		}
	}
	return pairs, agreeing / float64(max(len(pairs), 1))
}
