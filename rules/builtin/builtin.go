// Package builtin lists the rules that ship with ekos-gen.
package builtin

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/rules"
)

// Rules returns every built-in rule.
func Rules() []rules.Rule {
	return slices.Concat[[]rules.Rule]()
}
