package explain

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
)

// fragment is a setting, or a line of a longer one.
type fragment struct {
	line  int
	text  string
	words map[string]bool
}

const longestFragment = 240

var word = regexp.MustCompile(`[\pL\pN_]+`)

// ownWords are in the sentences whatever the step says, and say nothing about where to look.
var ownWords = regexp.MustCompile(`\b(rows|of|to|the|as|and|by|is|a|in|on|it|its|from|with|no|null|not|for|each)\b`)

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for _, found := range word.FindAllString(strings.ToLower(text), -1) {
		words[found] = true
	}
	return words
}

// fragmentsOf starts with the step itself, which is cited where no setting says more.
func fragmentsOf(step *pipeline.Step) []fragment {
	own := fragment{line: step.Origin.At.Line, text: "type: " + step.Origin.Type}
	if step.Node == nil {
		own.text, _, _ = strings.Cut(step.Text, "\n")
	}
	fragments := []fragment{own}
	for _, setting := range step.Settings() {
		for i, text := range strings.Split(setting.Text, "\n") {
			found := fragment{line: setting.Line, text: strings.TrimSpace(text), words: wordsOf(text)}
			if setting.Spans {
				found.line += i
			}
			if step.Node != nil && !strings.Contains(setting.Text, "\n") {
				found.text = setting.Name[strings.LastIndexByte(setting.Name, '/')+1:] + ": " + found.text
			}
			fragments = append(fragments, found)
		}
	}
	return fragments
}

// hints are the words with which a query does what a sentence says.
var hints = strings.NewReplacer("reads ", "from join ", "joins ", "join ", "looks up ", "join ", "keeps ", "having ", "gives one row ", "group ")

// asides are the name of a hop's target, and what qualifies a table's name.
var asides = regexp.MustCompile(`^For ".*?", |[\pL\pN_.]+\.([\pL\pN_]+(?:\.$|, by))`)

// closest finds the fragment that shares the most words with a sentence.
func closest(fragments []fragment, sentence string) fragment {
	sentence = asides.ReplaceAllString(sentence, "$1")
	words := wordsOf(hints.Replace(ownWords.ReplaceAllString(strings.ToLower(sentence), "")))
	best, most := fragments[0], 0
	for _, candidate := range fragments {
		shared := 0
		for w := range words {
			if candidate.words[w] {
				shared++
			}
		}
		if shared > most {
			best, most = candidate, shared
		}
	}
	if runes := []rune(best.text); len(runes) > longestFragment {
		best.text = string(runes[:longestFragment]) + "…"
	}
	return best
}
