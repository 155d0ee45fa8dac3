package syntax

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ObjectName is a name in some SQL, in the case in which the database keeps it. Schema may be empty.
type ObjectName struct {
	Schema, Name string
	// IsTable is set where it stands as a table or a view does, and IsCall where it stands as a routine does.
	IsTable, IsCall bool
}

var (
	beforeTable = setOf(`from join straight_join into update table truncate using only exists view insert replace ignore low_priority copy analyze`)
	beforeCall  = setOf(`call procedure function`)
	// After the words of listsTables a comma or a bracket comes before a table, until one of endsTables.
	listsTables = setOf(`from join update table truncate using`)
	endsTables  = setOf(`select where set values group order having limit window returning add ;`)
)

// deepestText is how far texts within texts are read as SQL.
const deepestText = 3

// ObjectNames lists the names in SQL that need not parse, and in the texts that it holds, which may be SQL too.
func ObjectNames(source string, dialect ir.Dialect) []ObjectName {
	return wordsOf(source, dialect).objectNames(dialect, deepestText)
}

func (w words) objectNames(dialect ir.Dialect, depth int) (names []ObjectName) {
	// inList says for each level of brackets whether it is in a list of tables.
	inList := []bool{false}
	for i := 0; i < len(w); i++ {
		top, before := len(inList)-1, w.key(i-1)
		startsTable := beforeTable[before] || inList[top] && (before == "," || before == "(")
		switch key := w[i].key; {
		case key == "(":
			inList = append(inList, startsTable)
		case key == ")" && top > 0:
			inList = inList[:top]
		case listsTables[key], endsTables[key]:
			inList[top] = listsTables[key]
		case w[i].kind == text && depth > 0:
			names = append(names, wordsOf(w[i].text, dialect).objectNames(dialect, depth-1)...)
		case w.isName(i) && !reserved[key]:
			name := ObjectName{Name: w[i].kept(dialect), IsTable: startsTable}
			for ; w.key(i+1) == "." && w.isName(i+2); i += 2 {
				name.Schema, name.Name = name.Name, w[i+2].kept(dialect)
			}
			name.IsCall = beforeCall[before] || w.key(i+1) == "("
			names = append(names, name)
		}
	}
	return names
}

// kept gives a word in the case in which the database keeps it.
func (t token) kept(dialect ir.Dialect) string {
	if t.kind == word && dialect == ir.PostgreSQL {
		return strings.ToLower(t.text)
	}
	return t.text
}
