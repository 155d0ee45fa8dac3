package plan

import (
	"slices"
	"strings"
)

var (
	fillers = strings.Fields("a an and as at by for from in into is of on or the to with")
	// verbs open the names of so many steps and files that they tell none apart.
	verbs = strings.Fields("add calculate create fetch get load lookup read set")
)

func isFiller(word string) bool { return slices.Contains(fillers, word) }

// Head shortens an identifier to its first words that fit in a width. It keeps one at least.
func Head(name string, width int) string {
	words := strings.Split(name, "_")
	for cut := false; len(words) > 1 && (len(name) > width || cut && isFiller(words[len(words)-1])); cut = true {
		words = words[:len(words)-1]
		name = strings.Join(words, "_")
	}
	return name
}

// Tail shortens an identifier to its last words that fit in a width, which is where a phrase has its noun.
func Tail(name string, width int) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	isIdle := func(word string) bool { return isFiller(word) || slices.Contains(verbs, word) }
	for cut := false; len(words) > 1 && !startsWithDigit(words[1]) && (len(name) > width || cut && isIdle(words[0])); cut = true {
		words = words[1:]
		name = strings.Join(words, "_")
	}
	return name
}

func startsWithDigit(word string) bool { return word[0] >= '0' && word[0] <= '9' }
