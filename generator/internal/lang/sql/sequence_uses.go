package sql

import (
	"regexp"
	"slices"
	"strings"
)

// SequenceUses holds, by their own names in lower case, what some SQL does to sequences. It reads texts that need not parse.
type SequenceUses map[string]SequenceUse

// SequenceUse is the most that is done to a sequence.
type SequenceUse uint8

// A sequence is Moved by a restart or a setval, and Drawn from other than by a column's default.
const (
	Moved SequenceUse = iota + 1
	Drawn
)

const sequenceName = "['\"`\\[]*(?:[\\w${}]+[\"`\\]]?\\.[\"`\\[]?)*([\\w$#]+)"

var (
	// The first group of a draw is set where it is a column's default.
	draws = []*regexp.Regexp{
		regexp.MustCompile(`(default[\s(]*)?(?:nextval[\s(]*\([\s(]*|next\s+value\s+for\s+)` + sequenceName),
		regexp.MustCompile(`(default[\s(]*(?:on\s+null\s+)?)?` + sequenceName + `"?\.nextval`),
	}
	moves = []*regexp.Regexp{
		regexp.MustCompile(`alter\s+sequence\s+(?:if\s+exists\s+)?` + sequenceName + `[^;]*\brestart`),
		regexp.MustCompile(`setval\s*\(\s*` + sequenceName),
	}
	// These name a table and its column.
	movesSerial = []*regexp.Regexp{
		regexp.MustCompile(`pg_get_serial_sequence\s*\(\s*` + sequenceName + `["']*\s*,\s*'(\w+)`),
		regexp.MustCompile(`alter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?` + sequenceName + `"?\s+alter\s+(?:column\s+)?"?(\w+)"?\s+restart`),
	}
)

// NamesSequence reports whether some SQL may draw from a sequence, or move one.
func NamesSequence(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"next", "setval", "restart"}, func(word string) bool { return strings.Contains(text, word) })
}

// AddSQL takes in statements.
func (u SequenceUses) AddSQL(text string) {
	if !NamesSequence(text) {
		return
	}
	text = strings.ToLower(text)
	for _, pattern := range draws {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if match[1] == "" {
				u[match[2]] = Drawn
			}
		}
	}
	for _, pattern := range moves {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			u[match[1]] = max(u[match[1]], Moved)
		}
	}
	for _, pattern := range movesSerial {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			name := match[1] + "_" + match[2] + "_seq"
			u[name] = max(u[name], Moved)
		}
	}
}

// AddDraw takes in the name of a sequence from which a step draws.
func (u SequenceUses) AddDraw(name string) {
	if name != "" {
		u.AddSQL("nextval(" + name)
	}
}
