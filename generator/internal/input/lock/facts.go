package lock

import "github.com/ekos-gen/ekos-gen/generator/internal/input/fact"

// Facts is what `ekos-gen simplify` has found of one landed table.
type Facts struct {
	// True are those on which generation may rely.
	True []fact.Fact `yaml:"holding,omitempty"`
	// Forgotten are those that the user has taken back, and that are not recorded again.
	Forgotten []fact.Fact `yaml:"forgotten,omitempty"`
}

// TrueFacts gives the facts on which generation may rely, by TableKey.
func (l Lock) TrueFacts() map[string][]fact.Fact {
	all := map[string][]fact.Fact{}
	for table, facts := range l.Facts {
		all[table] = facts.True
	}
	return all
}

// SetFacts replaces the entry of a table, and leaves out an empty one.
func (l *Lock) SetFacts(table string, facts Facts) {
	if l.Facts == nil {
		l.Facts = map[string]Facts{}
	}
	if l.Facts[table] = facts; len(facts.True)+len(facts.Forgotten) == 0 {
		delete(l.Facts, table)
	}
}
