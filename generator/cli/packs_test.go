package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/serve"
	"github.com/ekos-gen/ekos-gen/rules/serve/wire"
)

// testPacks are programs for the scripts. Each is the pack called test, whose steps do what their setting `do` says.
func testPacks() map[string]func() {
	number := ir.BigInt.Type()
	program := func(version string, types ...string) func() {
		return func() {
			serve.Main(serve.Pack{
				Name: "test", Version: version, Rules: []rules.Rule{{Types: types, Describe: describeTestStep}},
				Functions: []value.Function{{Language: value.SQL, Name: "util.twice", Arguments: []ir.Type{number}, Result: number, Macro: "test_twice"}},
				Macros:    fstest.MapFS{"test_twice.sql": {Data: []byte("{% macro test_twice(n) %}{{ kettle_fail(n) }}{% endmacro %}\r\n")}},
			})
		}
	}
	return map[string]func(){
		"ekos-pack-test": program("1.0", "MysteryPlugin"),
		"pack-upgraded":  program("1.1", "MysteryPlugin"),
		"pack-replacing": program("1.0", "MysteryPlugin", "Dummy"),
		"pack-of-the-future": func() {
			wire.Handshake.ProtocolVersion++
			program("9.0", "MysteryPlugin")()
		},
		"pack-that-is-none": func() { fmt.Fprintln(os.Stderr, "usage: something else"); os.Exit(1) },
	}
}

func describeTestStep(step *rules.Step) (rules.Lowering, error) {
	do := step.Settings.Text("do")
	if do == "refuse" {
		return nil, diag.Construct.Gapf("the pack refuses it")
	}
	return func(flow *rules.Flow) error {
		id := flow.Input.Fields[0].Column
		var result ir.Expr = ir.CallMacro("test_twice", ir.BigInt.Type(), id)
		switch do {
		case "exit":
			os.Exit(3)
		case "panic":
			panic("out of cheese")
		case "hang":
			time.Sleep(time.Hour)
		case "stray column":
			result = &ir.Column{Name: "stray"}
		case "raw constant":
			result = &ir.Literal{Type: ir.BigInt.Type(), Text: "1 + 1"}
		case "other macro":
			result = ir.CallMacro("run_query", ir.BigInt.Type())
		case "tell":
			message, _ := (&wire.Graph{}).Encode(flow)
			seen := fmt.Sprint(message, os.Environ())
			return diag.Construct.Gapf("sees the region: %t, a canary: %t", strings.Contains(seen, "north"), strings.Contains(seen, "CANARY"))
		}
		flow.Emit(flow.Input.Set(0, ir.Value{Expr: result, Kind: ir.KindInteger}))
		return nil
	}, nil
}
