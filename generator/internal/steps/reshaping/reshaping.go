// Package reshaping translates the steps that turn fields into rows, or rows into fields.
package reshaping

import (
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "Reshaping"

// Rules returns the family's rules.
func Rules() []rules.Rule {
	return []rules.Rule{cloneRow, denormaliser, flattener, metadataStructure, normaliser, splitFieldToRows}
}

var wholeNumber = ir.BigInt.Type().WithNotNull(true)
