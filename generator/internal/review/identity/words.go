package identity

import (
	"regexp"
	"slices"
	"strings"
)

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	word      = regexp.MustCompile(`\pL+|\pN+`)
	// roles say what a table is for, and not what it holds.
	roles    = strings.Fields(`d dim dimension f fact fct gold master mst mstr ods raw silver src staging stage stg t tab table tb tbl v vw`)
	synonyms = map[string]string{"no": "id", "nr": "id", "nbr": "id", "num": "id", "number": "id", "key": "id"}
)

// wordsOf splits a name into singular words in lower case.
func wordsOf(name string) []string {
	words := word.FindAllString(strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2")), -1)
	for i, w := range words {
		switch {
		case len(w) > 4 && strings.HasSuffix(w, "ies"):
			words[i] = strings.TrimSuffix(w, "ies") + "y"
		case strings.HasSuffix(w, "sses"):
			words[i] = strings.TrimSuffix(w, "es")
		case len(w) > 3 && !strings.HasSuffix(w, "ss") && !strings.HasSuffix(w, "us"):
			words[i] = strings.TrimSuffix(w, "s")
		}
	}
	return words
}

// without leaves out some words, unless that would leave none.
func without(words []string, unwanted func(string) bool) []string {
	if rest := slices.DeleteFunc(slices.Clone(words), unwanted); len(rest) > 0 {
		return rest
	}
	return words
}

// wordLikeness is 1 for one word, and less where one is short for the other.
func wordLikeness(a, b string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	switch {
	case a == b:
		return 1
	case a[0] <= '9':
		return 0
	case synonyms[a] == b || synonyms[b] == a || synonyms[a] != "" && synonyms[a] == synonyms[b]:
		return 0.7
	case len(a) >= 3 && strings.HasPrefix(b, a):
		return 0.9
	case len(a) < 2 || a[0] != b[0] || strings.ContainsAny(a[1:], "aeiou"):
		return 0
	}
	for _, letter := range a {
		var found bool
		if _, b, found = strings.Cut(b, string(letter)); !found {
			return 0
		}
	}
	return 0.8
}

// likeness is the share of two names' words that the other has too, from 0 to 1.
func likeness(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	if strings.Join(a, "") == strings.Join(b, "") {
		return 1
	}
	total := 0.0
	for _, pair := range [2][2][]string{{a, b}, {b, a}} {
		for _, own := range pair[0] {
			best := 0.0
			for _, other := range pair[1] {
				best = max(best, wordLikeness(own, other))
			}
			total += best
		}
	}
	return total / float64(len(a)+len(b))
}
