package js

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/regex"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// pattern is a regular expression as the script wrote it.
type pattern struct{ source, flags string }

func (x *run) patternOf(v val) pattern {
	if f, ok := v.Only(); ok {
		if p, ok := f.Tag.(pattern); ok {
			return p
		}
	}
	return pattern{source: x.fixedText(v, "the regular expression")}
}

const (
	spaces     = `\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}`
	notLineEnd = `[^\n\r\x{2028}\x{2029}]`
)

var (
	repetition = regexp.MustCompile(`^\{[0-9]+(,[0-9]*)?\}`)
	codeEscape = regexp.MustCompile(`^(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|c[A-Z]|[1-9])`)
)

// inJavaSyntax respells what JavaScript's patterns mean differently from Java's.
func inJavaSyntax(source string) string {
	var out strings.Builder
	inClass := false
	for i := 0; i < len(source); i++ {
		rest, piece := source[i:], source[i:i+1]
		switch c := source[i]; {
		case c == '\\' && len(rest) > 1:
			i++
			piece = escapeInJavaSyntax(rest[1:], inClass)
		case inClass && (c == '[' || c == '&'), !inClass && c == '{' && !repetition.MatchString(rest):
			piece = `\` + piece
		case inClass:
			inClass = c != ']'
		case strings.HasPrefix(rest, "[^]"):
			piece, i = `[\s\S]`, i+2
		case strings.HasPrefix(rest, "[]"):
			piece, i = `[^\s\S]`, i+1
		case c == '[':
			inClass = true
		case c == '.':
			piece = notLineEnd
		}
		out.WriteString(piece)
	}
	return out.String()
}

func escapeInJavaSyntax(rest string, inClass bool) string {
	switch c := rest[0]; {
	case c == 's':
		return "[" + spaces + "]"
	case c == 'S':
		return "[^" + spaces + "]"
	case c == 'v':
		return `\x0B`
	case c == '0' && !isDigits(rest[1:min(2, len(rest))]):
		return `\x00`
	case c == 'b' && inClass:
		return `\x08`
	case strings.ContainsRune("dDwWbBtnrf0", rune(c)), codeEscape.MatchString(rest), c < 0x80 && !('a' <= c|0x20 && c|0x20 <= 'z'):
		return `\` + rest[:1]
	}
	return rest[:1]
}

// halved is a pattern, and the text in which it matches as in JavaScript. That counts a character beyond U+FFFF as two.
type halved struct {
	*regex.Pattern
	text ir.Expr
	// inUnits is set where such a character takes two places in the text.
	inUnits bool
}

// whole undoes the halving in what a match gives.
func (h halved) whole(part ir.Expr) ir.Expr {
	if !h.inUnits {
		return part
	}
	return intrinsic.FromCodeUnits.Call(part)
}

// splitsWide finds a wide character in a class or before a quantifier, where JavaScript reads its halves apart.
var splitsWide = regexp.MustCompile(`\[(?:\\.|[^\]])*` + wideCharacter + `|` + wideCharacter + `[*+?{]`)

const wideCharacter = `(?:[\x{10000}-\x{10FFFF}]|\\u[dD][c-fC-F]..)`

// compile reads a pattern for use on a text.
func (x *run) compile(p pattern, s ir.Expr) halved {
	compiled, needs := x.translatePattern(p).ByHalves()
	switch {
	case x.jdk.IsNarrow(s):
	case needs == regex.NeedsHalves || splitsWide.MatchString(p.source):
		s = intrinsic.NarrowText.Call(s)
	case needs == regex.CountsHalves:
		return halved{compiled, intrinsic.CodeUnits.Call(s), true}
	}
	return halved{compiled, s, false}
}

// compileWhole is compile for a use that cannot join halves again.
func (x *run) compileWhole(p pattern, s ir.Expr) halved {
	h := x.compile(p, s)
	if h.inUnits {
		return halved{h.Pattern, intrinsic.NarrowText.Call(s), false}
	}
	return h
}

func (x *run) translatePattern(p pattern) *regex.Pattern {
	flags := regex.StrictEnd
	for _, flag := range p.flags {
		switch flag {
		case 'i':
			flags |= regex.IgnoreCase | regex.UnicodeCase
		case 'g':
		default:
			x.Refuse("a regular expression has the flag %c", flag)
		}
	}
	return x.parsePattern(inJavaSyntax(p.source), flags)
}

func (x *run) javaPattern(source string) *regex.Pattern { return x.parsePattern(source, 0) }

func (x *run) parsePattern(source string, flags regex.Flags) *regex.Pattern {
	x.Spend(200 + 20*len(source))
	compiled, err := regex.Parse(source, flags)
	x.Must(err)
	return compiled
}

func (x *run) patternMethod(p pattern, name string, args []val) val {
	if name != "test" && name != "exec" {
		return val{}
	}
	if strings.Contains(p.flags, "g") {
		x.Refuse("it calls %s on a regular expression with the flag g, which goes on from its last match", name)
	}
	s := x.toText(arg(args, 0))
	if name == "exec" {
		return x.match(p, s, false)
	}
	return booleanOf(x.finds(x.compile(p, s)))
}

func (x *run) finds(h halved) ir.Expr { return x.Assume(x.must(h.Finds(h.text))) }

func (x *run) match(p pattern, s ir.Expr, all bool) val {
	compiled := x.compile(p, s)
	return x.Choose(x.finds(compiled), func() val {
		if all {
			return symexec.Of(pieces, x.allMatches(x.compileWhole(p, s)))
		}
		groups := make([]val, compiled.Groups()+1)
		for i := range groups {
			group, err := compiled.FoundGroup(compiled.text, i)
			if err != nil {
				group = x.Unavailable(varchar, err)
			}
			groups[i] = symexec.Either(text, compiled.whole(group), undefined)
		}
		return x.newArray(groups)
	}, func() val { return just(null) })
}

// mark is a noncharacter, which no text is meant to hold.
var mark = ir.Func("chr", varchar, ir.Whole(0xFFFF))

func (x *run) allMatches(h halved) ir.Expr {
	marked := x.must(h.ReplaceAll(h.text, regex.Replacement{{Text: mark}, {Group: 0}, {Text: mark}}))
	return x.Assume(intrinsic.JSMarked.Call(marked))
}

// position marks the first match, and measures what comes before the mark.
func (x *run) position(p pattern, s ir.Expr) ir.Expr {
	h := x.compileWhole(p, s)
	marked := x.must(h.ReplaceFirst(h.text, regex.Plain(mark)))
	before := intrinsic.RegexGroup.Call(marked, ir.Text(`\A([^\x{FFFF}]*)\x{FFFF}`)).With("group", 1)
	return ir.Coalesce(x.jdk.Length(before), whole(-1))
}

// replaceText replaces the first place of a text. No position leaves this function, so SQL can count characters in its own way.
func (x *run) replaceText(s, sought, with ir.Expr) ir.Expr {
	at := x.shifted(ir.Func("strpos", bigint, s, sought), -1)
	before := ir.Func("substr", varchar, s, whole(1), x.notNegative(at))
	after := ir.Func("substr", varchar, s, x.shifted(x.notNegative(ir.Add(at, ir.Func("length", bigint, sought))), 1))
	return x.Case(x.compare(ir.OpGe, at, whole(0)), x.concat(before, with, after), s)
}

// replace is the method of a string.
func (x *run) replace(s ir.Expr, sought, with val) ir.Expr {
	if _, isFunction := with.Forms[0].Tag.(function); isFunction {
		x.Refuse("it replaces by a function")
	}
	p, isPattern := sought.Forms[0].Tag.(pattern)
	template, isFixed := x.constantText(with)
	plain, isPlain := x.constantText(sought)
	if !isFixed {
		x.GiveUpIf(jdk.Contains(x.toText(with), ir.Text("$&")), "a replacement holds $&")
	}
	if !isPattern && (!isPlain || plain == "") {
		if strings.Contains(template, "$") {
			x.Refuse("its replacement holds $, and the text to replace depends on the data")
		}
		return x.replaceText(s, x.toText(sought), x.toText(with))
	}
	h, isGlobal := halved{Pattern: x.parsePattern(plain, regex.Literal), text: s}, strings.Contains(p.flags, "g")
	if isPattern {
		h = x.compile(p, s)
	}
	// Replacing every character of a set replaces both halves of a wide one, and removing them needs no halves at all.
	leavesNoHalf := h.inUnits && isGlobal && h.IsOneCharacter() && isFixed && !strings.Contains(template, "$")
	if leavesNoHalf {
		if h.inUnits = false; template == "" {
			h.text = s
		}
	}
	replacement := regex.Plain(x.toText(with))
	if isFixed {
		replacement = x.replacement(template, h.Groups())
	}
	for i, piece := range replacement {
		if h.inUnits && piece.Text != nil && !x.jdk.IsNarrow(piece.Text) {
			replacement[i].Text = intrinsic.CodeUnits.Call(piece.Text)
		}
	}
	if isGlobal {
		return x.Assume(h.whole(x.must(h.ReplaceAll(h.text, replacement))))
	}
	return x.Assume(h.whole(x.must(h.ReplaceFirst(h.text, replacement))))
}

var dollar = regexp.MustCompile("\\$(?:[$&`'+]|[0-9]{1,2})")

func (x *run) replacement(template string, groups int) regex.Replacement {
	var replacement regex.Replacement
	plain, done := "", 0
	for _, at := range dollar.FindAllStringIndex(template, -1) {
		plain, done = plain+template[done:at[0]], at[1]
		name := template[at[0]+1 : at[1]]
		group, _ := strconv.Atoi(name)
		if group > groups && len(name) == 2 {
			group, name, done = group/10, name[:1], done-1
		}
		switch {
		case name == "$":
			plain += name
		case name != "&" && !isDigits(name):
			x.Refuse("its replacement holds $%s", name)
		case name != "&" && (group == 0 || group > groups):
			plain += fmt.Sprint("$", name)
		default:
			if plain != "" {
				replacement = append(replacement, regex.Piece{Text: ir.Text(plain)})
			}
			replacement, plain = append(replacement, regex.Piece{Group: group}), ""
		}
	}
	if plain += template[done:]; plain != "" || len(replacement) == 0 {
		replacement = append(replacement, regex.Piece{Text: ir.Text(plain)})
	}
	return replacement
}

// javaReplace is Java's replaceAll or replaceFirst.
func (x *run) javaReplace(s ir.Expr, sought, with val, all bool) ir.Expr {
	compiled := x.javaPattern(x.fixedText(sought, "the regular expression"))
	if all {
		return x.jdk.ReplaceAll(s, compiled, x.toText(with))
	}
	return x.jdk.ReplaceFirst(s, compiled, x.toText(with))
}
