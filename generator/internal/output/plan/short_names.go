package plan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
)

const (
	// longestName leaves room for dbt's suffix __dbt_backup within PostgreSQL's 63 bytes.
	longestName = 50
	digestWidth = 4
)

// silverName is the name of a model, in the pieces that can be shortened.
type silverName struct {
	pkg, folder, file, caller, step, part string
	suffix                                string
}

// String gives the whole name if it fits. Otherwise it keeps the words that say most, and a digest of the whole, so that
// no other model's name has a say in it.
func (n silverName) String() string {
	file := join("_", n.folder, n.file, n.caller)
	whole := silverPrefix + join("__", n.pkg, file, n.step, n.part) + n.suffix
	if len(whole) <= longestName {
		return whole
	}
	said := map[string]bool{}
	pieces := [][]string{newWords(n.pkg, said), newWords(join("_", n.file, n.caller), said), newWords(n.step, said), newWords(n.part, map[string]bool{})}
	for {
		spelled := make([]string, len(pieces))
		for i, words := range pieces {
			spelled[i] = strings.Join(words, "_")
		}
		name := silverPrefix + join("__", join("__", spelled[:3]...)+"_"+naming.Digest(whole)[:digestWidth], spelled[3]) + n.suffix
		if len(name) <= longestName {
			return name
		}
		shortenLongest(pieces)
	}
}

func join(separator string, pieces ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool { return piece == "" }), separator)
}

// newWords leaves out of a phrase its first verb, its fillers, and the words that have been said.
func newWords(phrase string, said map[string]bool) (words []string) {
	all := strings.FieldsFunc(phrase, func(r rune) bool { return r == '_' })
	for i, word := range all {
		if !said[word] && (len(all) == 1 || !isFiller(word) && (i > 0 || !slices.Contains(verbs, word))) {
			words = append(words, word)
		}
		said[word] = true
	}
	return words
}

// shortenLongest takes a word from the middle of a piece, or else from its start. Once each is one word, the package or the
// file goes, and only then are letters cut.
func shortenLongest(pieces [][]string) {
	longest := 0
	weight := func(words []string) int { return 1000*min(len(words), 3) + len(strings.Join(words, "_")) }
	for i, words := range pieces {
		if weight(words) >= weight(pieces[longest]) {
			longest = i
		}
	}
	switch words := pieces[longest]; len(words) {
	case 1:
		if len(pieces[0]) > 0 && len(pieces[1]) > 0 {
			if weight(pieces[0]) > weight(pieces[1]) {
				pieces[0] = nil
			} else {
				pieces[1] = nil
			}
			return
		}
		_, size := utf8.DecodeLastRuneInString(words[0])
		words[0] = words[0][:len(words[0])-size]
	case 2:
		pieces[longest] = words[1:]
	default:
		pieces[longest] = slices.Delete(words, 1, 2)
	}
}
