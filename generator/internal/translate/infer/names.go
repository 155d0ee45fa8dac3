package infer

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
)

// byWord gives the shapes that the words of a name suggest.
var byWord = shapesByWord(map[evidence.Shape]string{
	evidence.Whole: `id key sk pk fk tk no nr num number seq sequence line position rank level version count cnt qty quantity units year years
		month months week days hours minutes age n points score size grade priority`,
	evidence.Decimal: `amount amt price cost total sum balance fee tax rate ratio percent pct discount salary revenue weight margin profit net gross charge
		latitude longitude lat lon importe precio monto valor preco importo prezzo montant prix betrag preis`,
	evidence.Date:      "date day on dt dob birthday born due since until fecha data datum",
	evidence.Timestamp: "at time timestamp ts datetime stamp created update updated modified changed",
	evidence.Boolean:   "is has active enabled voided retired",
	evidence.Text: `name code text txt str raw description desc title label type kind status state note notes comment email phone address street city
		country region zip url uuid guid sku currency category nombre nome codigo`,
})

func shapesByWord(words map[evidence.Shape]string) map[string]evidence.Shape {
	shapes := map[string]evidence.Shape{}
	for shape, list := range words {
		for word := range strings.FieldsSeq(list) {
			shapes[word] = shape
		}
	}
	return shapes
}

var word = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

func wordsOf(name string) []string {
	words := word.FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

// scoresOfName is the last resort: it counts for less than a hint. The last word counts most.
func scoresOfName(name string) scores {
	named, words := scores{}, wordsOf(name)
	for i, word := range words {
		score := 1.5
		if i == len(words)-1 || i == 0 && byWord[word] == evidence.Boolean {
			score = 2.5
		}
		if shape := byWord[word]; shape != evidence.Any {
			named[shape] = max(named[shape], score)
		}
	}
	if len(named) == 0 && strings.HasSuffix(strings.ToLower(name), "id") {
		named[evidence.Whole] = 0.5
	}
	return named
}
