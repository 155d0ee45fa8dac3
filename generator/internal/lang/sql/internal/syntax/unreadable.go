package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// HasUnreadableText reports whether a script has, outside its comments, the character that stands for bytes which are no text.
func HasUnreadableText(script string, dialect ir.Dialect) bool {
	isUnreadable := func(t token) bool { return strings.ContainsRune(script[t.start:t.end], utf8.RuneError) }
	return strings.ContainsRune(script, utf8.RuneError) && slices.ContainsFunc(lex(ir.PlainText(script), dialect, false).tokens, isUnreadable)
}
