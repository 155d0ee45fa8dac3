package kettle

import (
	"bytes"
	"regexp"
)

// declaration matches a DOCTYPE up to its inner declarations, or one of those.
var declaration = regexp.MustCompile(`^!(?:[^"'>\[]|"[^"]*"|'[^']*')*`)

// startLines lists the line of each start tag in well-formed XML, in order. etree keeps no positions.
func startLines(text []byte) []int {
	var lines []int
	line, counted := 1, 0
	for at := 0; ; {
		offset := bytes.IndexByte(text[at:], '<')
		if at += offset + 1; offset < 0 || at == len(text) {
			return lines
		}
		switch text[at] {
		case '/':
		case '?', '!':
			at += markupLength(text[at:])
		default:
			line += bytes.Count(text[counted:at], []byte("\n"))
			counted = at
			lines = append(lines, line)
		}
	}
}

// markupLength measures what follows the < of a comment, CDATA section, instruction or declaration: each may hold a <.
func markupLength(text []byte) int {
	for _, marks := range [][2]string{{"!--", "-->"}, {"![CDATA[", "]]>"}, {"?", "?>"}} {
		if rest, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			return len(marks[0]) + max(bytes.Index(rest, []byte(marks[1])), 0)
		}
	}
	return len(declaration.Find(text))
}
