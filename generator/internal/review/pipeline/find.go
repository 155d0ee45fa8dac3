package pipeline

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Subject is a table, or a file with its steps, or the runs of one step.
type Subject struct {
	ID    string
	Table *Table
	File  *File
	Steps []*Step
	// names are the other spellings that find it.
	names []string
}

// Subjects lists the tables, then the files, then the steps.
func (p *Pipeline) Subjects() []*Subject {
	var subjects []*Subject
	for _, table := range p.Tables {
		name := table.Name
		subject := &Subject{ID: table.ID, Table: table, names: []string{name.Name, name.String(), name.Schema + "." + name.Name}}
		for _, schema := range table.Schemas {
			subject.names = append(subject.names, schema+"."+name.Name)
		}
		if table.Built != nil {
			subject.names = append(subject.names, table.Built.Model)
		}
		subjects = append(subjects, subject)
	}
	for _, file := range p.Files {
		subjects = append(subjects, &Subject{ID: file.ID, File: file, Steps: file.Steps, names: []string{file.Path, path.Base(file.ID)}})
	}
	steps := map[string]*Subject{}
	for _, step := range p.Steps {
		if steps[step.ID] == nil {
			steps[step.ID] = &Subject{ID: step.ID}
			subjects = append(subjects, steps[step.ID])
		}
		steps[step.ID].Steps = append(steps[step.ID].Steps, step)
	}
	return subjects
}

// Find takes an id, the name of a table or of its model, or the name of a file. Of tables that share a name, it prefers
// one that the estate writes.
func (p *Pipeline) Find(name string) (*Subject, error) {
	subjects := p.Subjects()
	if i := slices.IndexFunc(subjects, func(s *Subject) bool { return s.ID == name }); i >= 0 {
		return subjects[i], nil
	}
	var matches, built []*Subject
	nearest, distance := "", len(name)/3+2
	for _, subject := range subjects {
		for _, spelled := range append(subject.names, subject.ID) {
			if strings.EqualFold(spelled, strings.TrimSpace(name)) && !slices.Contains(matches, subject) {
				if matches = append(matches, subject); subject.Table != nil && subject.Table.Built != nil {
					built = append(built, subject)
				}
			}
		}
		for _, spelled := range subject.names {
			if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(spelled)); d < distance {
				nearest, distance = "; did you mean "+spelled+"?", d
			}
		}
	}
	if len(built) > 0 {
		matches = built
	}
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("no table, file or step is called %q%s", name, nearest)
	case 1:
		return matches[0], nil
	}
	ids := make([]string, len(matches))
	for i, match := range matches {
		ids[i] = match.ID
	}
	return nil, fmt.Errorf("%q may be any of these; give its id: %s", name, strings.Join(ids, ", "))
}

// Printable keeps a file's text on one line, and from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
