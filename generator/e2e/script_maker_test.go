package e2e

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar holds the forms of each part of a script. A part in angle brackets is chosen in turn.
// It keeps to what Rhino and goja agree on: parseInt has a radix, and no text holds a character beyond U+FFFF.
var grammar = map[string]struct{ leaves, branches []string }{
	"number": {
		[]string{"qty", "price", "count", "0", "1", "2", "7", "(-3)", "0.5", "12.25"},
		[]string{
			"(<number> + <number>)", "(<number> - <any>)", "(<any> * <number>)", "(<number> / <number>)", "(<number> % <number>)", "(-<any>)",
			"Math.round(<number>)", "Math.floor(<number>)", "Math.ceil(<any>)", "Math.abs(<number>)", "Math.max(<number>, <any>)",
			"Math.min(<number>, <number>)", "Number(<any>)", "parseInt(<text>, 10)", "parseFloat(<text>)", "<string>.length",
			"<string>.indexOf(<string>)", "<string>.lastIndexOf('a')", "(<test> ? <number> : <number>)", "twice(<number>)", "(<number> || <number>)",
		},
	},
	"string": {
		[]string{"String(word)", "('' + code)", "label", "''", "'a'", "' 12'", "'B,c'"},
		[]string{
			"(<string> + <text>)", "(<string> + qty)", "(<string> + <test>)", "<string>.toUpperCase()", "<string>.toLowerCase()", "<string>.trim()",
			"<string>.substring(<place>, <place>)", "<string>.substr(<place>, <place>)", "<string>.slice(<place>)", "<string>.charAt(<place>)",
			"<string>.replace('a', '-')", "<string>.replace(/[a1 ]+/g, '_')", "String(<string>.split(',')[1])", "(typeof <any>)",
			"(<test> ? <string> : <string>)", "String(names[<text>])",
		},
	},
	"test": {
		[]string{"(word == null)", "(qty != null)", "(flag == true)", "!flag", "(price > 0)"},
		[]string{
			"(<any> == <plain>)", "(<any> != <plain>)", "(<any> === <plain>)", "(<any> < <any>)", "(<number> >= <number>)", "(<text> <= <string>)",
			"!<any>", "isNaN(<any>)", "(<test> && <test>)", "(<test> || <test>)", "/^[a-z]+$/i.test(<string>)",
		},
	},
	"place": {leaves: []string{"0", "1", "3", "-2", "qty", "price"}},
	"text":  {[]string{"word", "code"}, []string{"<string>"}},
	"plain": {[]string{"null", "undefined", "0", "'a'", "''", "12"}, []string{"<string>", "(+<number>)", "<test>"}},
	"any":   {[]string{"word", "code", "qty", "price", "flag", "null", "undefined"}, []string{"<number>", "<string>", "<test>"}},
	"statement": {
		[]string{"count = <number>;", "count += <number>;", "count++;", "label = <string>;", "label += <text>;", "passed = <test>;"},
		[]string{
			"if (<any>) { <statement> }", "if (<test>) { <statement> <statement> } else { <statement> }",
			"for (var k = 0; k < 2; k++) { <leaf> }", "switch (<string>) { case 'a': <statement> case 'null': <statement> break; default: <statement> }",
		},
	},
}

var part = regexp.MustCompile(`<(number|string|test|place|text|plain|any|statement|leaf)>`)

const startScript = "var names = {a: 'Ada', 12: 'twelve'}, seen = 0, carried = 'none'; function twice(x) { if (x < 0) return 0; return x * 2; }"

var scriptOutputs = []string{"count:Number", "label:String", "passed:Boolean", "amount:Number", "note:String", "holds:Boolean", "seen:Integer", "carried:String"}

type scriptMaker struct{ *rand.Rand }

func (m scriptMaker) spell(form string, depth int) string {
	return part.ReplaceAllStringFunc(form, func(name string) string {
		name, left := strings.Trim(name, "<>"), depth-1
		if name == "leaf" {
			name, left = "statement", 0
		}
		forms := grammar[name].branches
		if left <= 0 || forms == nil || m.IntN(4) == 0 {
			forms = grammar[name].leaves
		}
		return m.spell(forms[m.IntN(len(forms))], left)
	})
}

// script sets each of scriptOutputs. Only seen and carried depend on earlier rows.
func (m scriptMaker) script() string {
	body := m.spell(`<statement>
<statement>
var amount = +<number>, note = <string>, holds = <test>;
if (<test>) seen++;
if (<test>) carried = <string>;
trans_Status = id > 2 && <test> ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION;`, 4)
	return fmt.Sprintf("var count = 1, label = 'b', passed = false;\n%s\ncount = +count;", body)
}
