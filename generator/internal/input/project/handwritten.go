package project

import "regexp"

var (
	macroStart    = regexp.MustCompile(`^\{%[-+]?\s*(?:macro|test)\s+(\w+)`)
	generatedName = regexp.MustCompile(`pentaho__[\pL\pN_]+`)
	word          = regexp.MustCompile(`\w+_\w+`)
)

// Model finds a hand-written model, snapshot or seed.
func (p *Project) Model(name string) (Model, bool) {
	for _, model := range p.Models {
		if model.Name == name {
			return model, true
		}
	}
	return Model{}, false
}

func (l *loader) readModel(file, text string) []node {
	l.readMacros(file, text)
	return readSQLModel(file, text)
}

func (l *loader) readTest(file, text string) []node {
	l.Tests = append(l.Tests, l.readModel(file, text)[0].Model)
	return nil
}

// readMacros notes the macros that a file defines, and those that it may call.
func (l *loader) readMacros(_, text string) []node {
	for _, tag := range jinjaTags(text) {
		if start := macroStart.FindStringSubmatch(tag.text); start != nil {
			l.Macros[start[1]] = true
		}
		for _, name := range word.FindAllString(tag.text, -1) {
			l.Mentioned[name] = true
		}
	}
	return nil
}
