// Package regex translates Java's regular expressions into patterns that mean the same on Trino (Joni) and DuckDB (RE2).
//
// A pattern is parsed into a tree in which flags are already applied and every character is an explicit set. Each use
// then prints the tree its own way, since the engines lack what Java's `$` and `\b` need: looking at a character without
// taking it. What cannot be made exact is a gap that names the construct.
//
// Every builder gives null for a null text.
package regex

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Flags are those of java.util.regex.Pattern.
type Flags uint

// The flags. StrictEnd is not Java's: it makes `$` match at the very end alone, as in PostgreSQL and JavaScript.
const (
	IgnoreCase Flags = 1 << iota
	UnixLines
	Multiline
	DotAll
	UnicodeCase
	Comments
	UnicodeClasses
	Literal
	StrictEnd
)

var unportable = diag.Define(diag.Code{
	ID: "G801", Title: "regular expression cannot be carried over", Cause: diag.Unsupported,
	Doc: "The pattern uses a construct that one of the engines lacks or reads differently: lookahead, lookbehind, a back " +
		"reference, a possessive quantifier or an atomic group, among others. The reason names it. Rewrite the pattern, or override the step.",
	Example: "`(?<=#)\\d+` looks behind. `#(\\d+)` takes the same digits as a group, and is translated.",
})

// Pattern is a parsed regular expression.
type Pattern struct {
	source string
	root   *node
	groups int
	names  map[string]int
}

// Parse reads a Java regular expression. The error is a gap.
func Parse(source string, flags Flags) (*Pattern, error) {
	if flags&UnicodeClasses != 0 {
		flags |= UnicodeCase
	}
	text := source
	if flags&Literal != 0 {
		text, flags = Quote(source), flags&^Comments
	}
	pattern := &Pattern{source: source, names: map[string]int{}}
	p := parser{pattern: pattern, text: unquote(text), flags: flags}
	pattern.root = p.alternation()
	if p.more() {
		p.invalid("an unmatched )")
	}
	if p.err != nil {
		return nil, p.err
	}
	return pattern, nil
}

// Quote returns the pattern that matches a text as it stands.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if strings.ContainsRune(metacharacters+"-&# \t\n\v\f\r", r) {
			quoted.WriteByte('\\')
		}
		quoted.WriteRune(r)
	}
	return quoted.String()
}

// Groups counts the capturing groups.
func (p *Pattern) Groups() int { return p.groups }

// MayMatchEmpty is false where every match takes a character.
func (p *Pattern) MayMatchEmpty() bool { return p.root.mayBeEmpty() }

// IsOneCharacter reports whether the pattern is a single character or class.
func (p *Pattern) IsOneCharacter() bool { return p.root.kind == character }

// Text returns the one text that the pattern matches, if it is that plain and not empty.
func (p *Pattern) Text() (string, bool) {
	var text []rune
	for _, part := range p.root.sequenceParts() {
		r, ok := part.set.single()
		if !ok || part.kind != character {
			return "", false
		}
		text = append(text, r)
	}
	return string(text), len(text) > 0
}

func (p *Pattern) unsupported(construct string) error {
	return unportable.Gapf("the regular expression %s has %s", p.shown(), construct)
}

// shown is the pattern on one line, for a reason.
func (p *Pattern) shown() string {
	const longest = 60
	text := []rune(strings.Join(strings.Fields(p.source), " "))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	return "`" + string(text) + "`"
}
