// Package builtin lists the rules that ship with ekos-gen.
package builtin

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/dimensions"
	"github.com/ekos-gen/ekos-gen/rules/entries"
	"github.com/ekos-gen/ekos-gen/rules/files"
	"github.com/ekos-gen/ekos-gen/rules/formulas"
	"github.com/ekos-gen/ekos-gen/rules/generating"
	"github.com/ekos-gen/ekos-gen/rules/grouping"
	"github.com/ekos-gen/ekos-gen/rules/joining"
	"github.com/ekos-gen/ekos-gen/rules/queries"
	"github.com/ekos-gen/ekos-gen/rules/reshaping"
	"github.com/ekos-gen/ekos-gen/rules/routing"
	"github.com/ekos-gen/ekos-gen/rules/scripts"
	"github.com/ekos-gen/ekos-gen/rules/statements"
	"github.com/ekos-gen/ekos-gen/rules/tables"
	"github.com/ekos-gen/ekos-gen/rules/text"
	"github.com/ekos-gen/ekos-gen/rules/values"
	"github.com/ekos-gen/ekos-gen/rules/variables"
)

// Rules returns every built-in rule.
func Rules() []rules.Rule {
	return slices.Concat(
		queries.Rules(),
		statements.Rules(),
		values.Rules(),
		text.Rules(),
		formulas.Rules(),
		routing.Rules(),
		grouping.Rules(),
		joining.Rules(),
		reshaping.Rules(),
		generating.Rules(),
		tables.Rules(),
		variables.Rules(),
		entries.Rules(),
		dimensions.Rules(),
		scripts.Rules(),
		files.Rules(),
	)
}
