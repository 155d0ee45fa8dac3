package survey

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

var objectHeading = regexp.MustCompile(`(?i)\bcreate\s[^;(]{0,100}?\b(?:view|sequence)\s+(?:if\s+not\s+exists\s+)?` + qualifiedName)

func (f *sqlFile) objects() []string {
	if !f.words["view"] && !f.words["sequence"] {
		return nil
	}
	return namesIn(f.text, objectHeading)
}

// objects finds the files that define the views and sequences which the entries use, and the views beneath those.
func (db *database) objects(files []*sqlFile, chosen choices) (found choices) {
	wanted, defined := map[string]bool{}, map[string]bool{}
	for _, table := range slices.Concat(db.tables, db.sequences) {
		if write := table.Last.Write; write == nil || write.Gap != nil || table.IsSequence() && !table.Last.Schema.Sequence.Known {
			wanted[strings.ToLower(table.Name.Name)] = true
		}
	}
	take := func(file *sqlFile) {
		for _, name := range file.objects() {
			defined[name] = true
		}
	}
	var waiting []*sqlFile
	for _, file := range files {
		if slices.Contains(chosen.names(), file.name) {
			take(file)
		} else if db.accepts(file) && !isDoubtful(file.name) && file.only == "" && !createsTable.MatchString(file.text) && file.objects() != nil {
			waiting = append(waiting, file)
		}
	}
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(file *sqlFile) bool {
			needed := slices.DeleteFunc(file.objects(), func(name string) bool { return !wanted[name] || defined[name] })
			if len(needed) > 0 {
				take(file)
				maps.Copy(wanted, file.words)
				found = append(found, choice{name: file.name, why: "defines " + diag.Some(needed)})
			}
			return len(needed) > 0
		})
	}
	return found
}
