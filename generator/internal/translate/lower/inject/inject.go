// Package inject gives a step the settings that ETL metadata injection would, by changing a copy of its XML.
package inject

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Setting is what one key is given: a value from each row of a step, or a constant. An empty value stands for a null.
type Setting struct {
	Key        string
	Values     []string
	IsConstant bool
}

// Into returns a step's element with the settings. The error is a gap.
func Into(step *kettle.Node, settings []Setting) (*rules.Element, error) {
	target, element := targets[step.Type], copied(step.Element)
	// Constants go last, since one for a list fills the lines that the rows have made.
	fromRows := slices.DeleteFunc(slices.Clone(settings), func(s Setting) bool { return s.IsConstant })
	constants := slices.DeleteFunc(slices.Clone(settings), func(s Setting) bool { return !s.IsConstant })
	replaced := map[string]bool{}
	for _, setting := range slices.Concat(fromRows, constants) {
		place, known := target.place(setting.Key)
		switch {
		case !known:
			return nil, diag.Construct.Gapf("it injects %s into the %s step %q, which is not translated", setting.Key, step.Type, step.Name)
		case setting.IsConstant && target.replacesLists:
			continue
		case place.list == "":
			setting.Values = setting.Values[:1]
		case target.replacesLists && !replaced[place.list]:
			removeAll(element, place.list)
			replaced[place.list] = true
		case setting.IsConstant:
			setting.Values = slices.Repeat(setting.Values, max(len(element.All(place.list)), 1))
		}
		for i, text := range setting.Values {
			if text == "" && !target.replacesLists {
				continue
			}
			holder := element
			if place.list != "" {
				holder = target.line(element, place.list, i)
			}
			if err := place.set(made(holder, place.path), text); err != nil {
				return nil, diag.Construct.Gapf("it injects into %s of the step %q %v", setting.Key, step.Name, err)
			}
		}
	}
	return element, nil
}

func copied(element *rules.Element) *rules.Element {
	own := *element
	own.Children = make([]*rules.Element, len(element.Children))
	for i, child := range element.Children {
		own.Children[i] = copied(child)
	}
	return &own
}

// made finds the element at a path, and adds what is missing of it. An empty path leads to the element itself.
func made(element *rules.Element, path string) *rules.Element {
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if element.Child(name) == nil {
			element.Children = append(element.Children, &rules.Element{Name: name, Line: element.Line})
		}
		element = element.Child(name)
	}
	return element
}

func removeAll(element *rules.Element, list string) {
	folder, name, _ := strings.Cut(list, "/")
	holder := made(element, folder)
	holder.Children = slices.DeleteFunc(holder.Children, func(child *rules.Element) bool { return strings.EqualFold(child.Name, name) })
}

// line finds the nth line of a list, which it lengthens as needed.
func (t target) line(element *rules.Element, list string, n int) *rules.Element {
	folder, name, _ := strings.Cut(list, "/")
	for holder := made(element, folder); len(holder.All(name)) <= n; {
		line := &rules.Element{Name: name, Line: holder.Line}
		for pair := range strings.FieldsSeq(t.newLines[list]) {
			tag, text, _ := strings.Cut(pair, "=")
			made(line, tag).Text = text
		}
		holder.Children = append(holder.Children, line)
	}
	return element.All(list)[n]
}

// place is where a key's value goes: the path of a setting, in each line of a list if there is one.
type place struct{ list, path, form string }

func (t target) place(key string) (p place, known bool) {
	for entry := range strings.FieldsSeq(t.keys) {
		if list, opens := strings.CutSuffix(entry, ":"); opens {
			p.list = list
		} else if spelled, found := strings.CutPrefix(entry, key+"="); found {
			p.path, p.form, _ = strings.Cut(spelled, "?")
			return p, true
		}
	}
	return p, false
}

func isTrue(text string) bool {
	return slices.Contains([]string{"Y", "YES", "TRUE", "1"}, strings.ToUpper(text))
}

func (p place) set(element *rules.Element, text string) (err error) {
	if p.form != "xml" {
		element.Text, err = p.spell(text)
		return err
	}
	document := etree.NewDocument()
	if err := document.ReadFromString(text); err != nil || document.Root() == nil {
		return diag.Construct.Gapf("a text that is no XML")
	}
	element.Children = []*rules.Element{converted(document.Root(), element.Line)}
	return nil
}

func converted(source *etree.Element, line int) *rules.Element {
	element := &rules.Element{Name: source.Tag, Line: line}
	for _, child := range source.ChildElements() {
		element.Children = append(element.Children, converted(child, line))
	}
	if element.Children == nil {
		element.Text = source.Text()
	}
	return element
}

// spell gives a value as the XML has it.
func (p place) spell(text string) (string, error) {
	switch words, isListed := choices[p.form]; {
	case p.form == "flag":
		return map[bool]string{true: "Y", false: "N"}[isTrue(text)], nil
	case p.form == "yes":
		return map[bool]string{true: "yes", false: "no"}[isTrue(text)], nil
	case isListed:
		if n, err := strconv.Atoi(text); err == nil && strings.HasSuffix(p.form, "number") && n >= 0 && n < len(words) {
			return words[n], nil
		}
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, cmp.Or(text, words[0])) })
		if i < 0 || strings.HasSuffix(p.form, "number") {
			return "", diag.Construct.Gapf("the value %q, which is not translated", text)
		}
		return words[i], nil
	}
	return text, nil
}
