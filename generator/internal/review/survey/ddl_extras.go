package survey

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

const qualifiedName = "(?:[`\"\\[]?\\w+[`\"\\]]?\\.)*[`\"\\[]?(\\w+)"

var (
	routineHeading = regexp.MustCompile(`(?i)\bcreate\s[^;(]{0,100}?\b(?:procedure|proc|function|package\s+body)\s+` + qualifiedName)
	triggerHeading = regexp.MustCompile(`(?i)\bcreate\s[^;(]{0,100}?\btrigger\s[^;(]{1,200}?\bon\s+` + qualifiedName)
	alteredTable   = regexp.MustCompile(`(?i)\b(?:alter\s+table|create\s+unique\s+index\s+\S+\s+on)\s+(?:if\s+exists\s+)?(?:only\s+)?` + qualifiedName)
)

func namesIn(text string, heading *regexp.Regexp) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ToLower(match[1]))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (db *database) uses(name string) bool {
	return slices.ContainsFunc(db.tables, func(table *link.Table) bool { return strings.EqualFold(table.Name.Name, name) })
}

func (db *database) writes(name string) bool {
	return slices.ContainsFunc(db.tables, func(table *link.Table) bool { return table.IsBuilt() && strings.EqualFold(table.Name.Name, name) })
}

// routines finds the files that define what the entries call on a database, at any depth, and the triggers on the tables that they write.
func (db *database) routines(files []*sqlFile, starts []*start, chosen choices) (found choices) {
	called := db.wordsRun(starts)
	type definer struct {
		*sqlFile
		routines, triggered []string
	}
	var definers []definer
	for _, file := range files {
		if db.accepts(file) && !isDoubtful(file.name) && file.only == "" {
			definers = append(definers, definer{file, file.routines(), slices.DeleteFunc(file.triggered(), func(name string) bool { return !db.writes(name) })})
		}
	}
	for before := -1; before != len(definers); {
		before = len(definers)
		definers = slices.DeleteFunc(definers, func(file definer) bool {
			needed := slices.DeleteFunc(slices.Clone(file.routines), func(name string) bool { return !called[name] })
			if len(needed)+len(file.triggered) == 0 {
				return false
			}
			why := "defines the routine " + diag.Some(needed)
			if len(needed) == 0 {
				why = "defines a trigger on " + diag.Some(file.triggered)
			}
			if maps.Copy(called, file.words); !slices.Contains(chosen.names(), file.name) {
				found = append(found, choice{name: file.name, why: why})
			}
			return true
		})
	}
	return found
}

func (f *sqlFile) routines() []string {
	if !f.words["procedure"] && !f.words["proc"] && !f.words["function"] && !f.words["package"] {
		return nil
	}
	return namesIn(f.text, routineHeading)
}

func (f *sqlFile) triggered() []string {
	if !f.words["trigger"] {
		return nil
	}
	return namesIn(f.text, triggerHeading)
}

// wordsRun gathers the words of the SQL by which the entries may write tables of the database that they do not name.
func (db *database) wordsRun(starts []*start) map[string]bool {
	words := map[string]bool{}
	for _, s := range starts {
		for _, trace := range s.traces {
			if slices.ContainsFunc(trace.Declared.WritesAny, func(name string) bool { return slices.Contains(db.names, strings.ToLower(name)) }) {
				maps.Copy(words, wordsOf(trace.Script()+" "+trace.Node.Element.Value("procedure")))
			}
		}
	}
	return words
}

// alterations finds the files beside the chosen ones that only add to their tables, as with a file of constraints.
func (db *database) alterations(files []*sqlFile, chosen choices) (found choices) {
	names := chosen.names()
	for _, file := range files {
		isBeside := slices.ContainsFunc(names, func(name string) bool { return path.Dir(name) == path.Dir(file.name) })
		if !isBeside || !db.accepts(file) || file.only != "" || markOf(file.name) != "" || slices.Contains(names, file.name) || file.words["drop"] ||
			file.words["procedure"] || createsTable.MatchString(file.text) {
			continue
		}
		if altered := slices.DeleteFunc(namesIn(file.text, alteredTable), func(name string) bool { return !db.uses(name) }); len(altered) > 0 {
			found = append(found, choice{name: file.name, why: "alters " + diag.Some(altered)})
		}
	}
	return found
}
