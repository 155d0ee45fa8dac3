package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

type lexer struct {
	dialect ir.Dialect
	source  string
	at      int
	holes   []hole
	// delimiter is what MySQL's DELIMITER has put in place of the semicolon.
	delimiter string
	// script is set where the commands of a database's own client may occur.
	script bool
	// procedural is set where routines may occur.
	procedural bool

	tokens   []token
	comments []comment
}

func lex(template ir.Template, dialect ir.Dialect, script bool) *lexer {
	return (&lexer{dialect: dialect, script: script}).read(template)
}

func (l *lexer) read(template ir.Template) *lexer {
	template = withoutEmptyNames(template)
	l.source = template.String()
	l.tokens = make([]token, 0, min(len(l.source)/5, 1<<12))
	offset := 0
	for _, segment := range template {
		if segment.Variable != "" || segment.Value != nil {
			l.holes = append(l.holes, hole{offset, offset + len(segment.Text), segment})
		}
		offset += len(segment.Text)
	}
	for l.at < len(l.source) {
		l.next()
	}
	l.tokens = append(l.tokens, token{kind: end, start: l.at, end: l.at})
	return l
}

func (l *lexer) rest() string { return l.source[l.at:] }

func (l *lexer) emit(k kind, start int, text string) *token {
	t := token{kind: k, text: text, start: start, end: l.at}
	if k == word || k == symbol {
		t.key = strings.ToLower(text)
	}
	for i, h := range l.holes {
		if h.start == start && h.end == l.at && h.segment.Value != nil && (k == number || h.segment.RunTime) {
			t.variable = &l.holes[i].segment
		}
	}
	l.tokens = append(l.tokens, t)
	return &l.tokens[len(l.tokens)-1]
}

func (l *lexer) next() {
	r, width := utf8.DecodeRuneInString(l.rest())
	start := l.at
	switch {
	case unicode.IsSpace(r) || r == '\uFEFF':
		l.at += width
	case l.opaqueEnd() > 0:
		l.word()
	case l.script && l.clientCommand(), l.procedural && l.routineMark(), l.comment(), l.quoted():
	case isDigit(l.rest(), 0) || r == '.' && isDigit(l.rest(), 1) && !l.followsName():
		l.number()
	case l.startsWord(r):
		l.word()
	case r == '?':
		l.at++
		l.emit(parameter, start, "?")
	case l.dialect == ir.Oracle && wideSymbols[r] != "":
		l.at += width
		l.emit(symbol, start, wideSymbols[r])
	case l.dialect == ir.Oracle && l.skip(spacedComparison):
		l.emit(symbol, start, strings.Join(strings.Fields(l.source[start:l.at]), ""))
	default:
		l.at += max(width, symbolLength(l.rest()))
		l.emit(symbol, start, l.source[start:l.at])
	}
}

// Oracle reads full-width commas and brackets as the usual ones, and lets blanks part the two signs of a comparison.
var (
	wideSymbols      = map[rune]string{'，': ",", '（': "(", '）': ")"}
	spacedComparison = regexp.MustCompile(`^(?:[<>!^]\s+=|<\s+>)`)
)

var longSymbols = strings.Fields(`!~~* !~~ ~~* ~~ <=> !~* ->> #>> #> <> != ^= <= >= !< !> || && :: := => ~* !~ -> << >>`)

func symbolLength(s string) int {
	for _, long := range longSymbols {
		if s[0] == long[0] && strings.HasPrefix(s, long) {
			return len(long)
		}
	}
	return 0
}

func isDigit(s string, i int) bool { return i < len(s) && s[i] >= '0' && s[i] <= '9' }

func (l *lexer) followsName() bool {
	n := len(l.tokens) - 1
	return n >= 0 && l.tokens[n].end == l.at && (l.tokens[n].kind == word || l.tokens[n].kind == quotedWord)
}

func (l *lexer) startsWord(r rune) bool {
	return unicode.IsLetter(r) || r == '_' || l.dialect == ir.SQLServer && r == '#'
}

// opaqueEnd returns the end of the variable without a text that starts here, or 0.
func (l *lexer) opaqueEnd() int {
	for _, h := range l.holes {
		if h.start == l.at && h.end > h.start && h.opaque() {
			return h.end
		}
	}
	return 0
}

func (l *lexer) word() {
	start := l.at
	for l.at < len(l.source) && (l.at == start || !l.atDelimiter()) {
		if holeEnd := l.opaqueEnd(); holeEnd > 0 {
			l.at = holeEnd
			continue
		}
		r, width := utf8.DecodeRuneInString(l.rest())
		if !l.startsWord(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '$' && (r != '#' || l.dialect != ir.Oracle) {
			break
		}
		l.at += width
	}
	l.emit(word, start, l.source[start:l.at])
}

var numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

func (l *lexer) number() {
	start := l.at
	digits := numberPattern.FindString(l.rest())
	l.at += len(digits)
	r, _ := utf8.DecodeRuneInString(l.rest())
	switch {
	case !l.startsWord(r):
		l.emit(number, start, digits)
	case digits == "0" && strings.ContainsRune("xXbB", r):
		l.word()
		l.tokens[len(l.tokens)-1] = token{kind: invalid, text: "a hexadecimal or binary number is not translated", start: start, end: l.at}
	case l.dialect == ir.MySQL && !strings.Contains(digits, "."):
		l.at = start
		l.word()
	default:
		l.emit(number, start, digits)
	}
}

func (l *lexer) comment() bool {
	start, rest := l.at, l.rest()
	mysql := l.dialect == ir.MySQL
	switch {
	case strings.HasPrefix(rest, "--") && (!mysql || len(rest) == 2 || rest[2] <= ' '), mysql && rest[0] == '#':
		l.comments = append(l.comments, comment{start, strings.TrimLeft(l.restOfLine(), "-#")})
	case strings.HasPrefix(rest, "/*"):
		l.blockComment()
	default:
		return false
	}
	return true
}

func (l *lexer) restOfLine() string {
	line, _, _ := strings.Cut(l.rest(), "\n")
	l.at += len(line)
	return line
}

func (l *lexer) blockComment() {
	start := l.at
	nests := l.dialect == ir.PostgreSQL || l.dialect == ir.SQLServer || l.dialect == ir.H2
	l.at += 2
	for depth := 1; depth > 0; {
		switch rest := l.rest(); {
		case rest == "":
			l.emit(invalid, start, "a comment is not closed")
			return
		case strings.HasPrefix(rest, "*/"):
			l.at, depth = l.at+2, depth-1
		case nests && strings.HasPrefix(rest, "/*"):
			l.at, depth = l.at+2, depth+1
		default:
			l.at++
		}
	}
	body := l.source[start+2 : l.at-2]
	if l.dialect == ir.MySQL && !l.script && strings.HasPrefix(strings.TrimPrefix(body, "M"), "!") {
		l.emit(invalid, start, "a comment that MySQL runs, /*! */, is not translated")
	}
	l.comments = append(l.comments, comment{start, body})
}

// withoutEmptyNames takes an empty variable for one with no value where it is a whole schema's name.
func withoutEmptyNames(template ir.Template) ir.Template {
	template = slices.Clone(template)
	whole, offset := template.String(), 0
	for i, segment := range template {
		before, after := whole[:offset], whole[offset:]
		offset += len(segment.Text)
		isSchema := strings.HasPrefix(after, ".") && strings.TrimRight(before, " \t\r\n") != before
		if segment.Variable != "" && segment.Text == "" && isSchema {
			template[i] = ir.Segment{Text: "${" + segment.Variable + "}", Variable: segment.Variable, Unset: true}
		}
	}
	return template
}
