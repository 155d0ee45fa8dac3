// Command ekos-pack-cards is a rule pack for Kettle's Credit card validator. The example project uses it, and it is the
// one to copy when you write your own: see docs/packs.md.
package main

import (
	"embed"

	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/serve"
)

//go:embed macros
var macros embed.FS

func main() {
	serve.Main(serve.Pack{Name: "cards", Version: "1.0.0", Rules: []rules.Rule{validator}, Macros: macros})
}
