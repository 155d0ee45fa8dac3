package kettle

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/rules"
)

// document is one XML file without its secrets.
type document struct {
	path string
	root *rules.Element
	// redacted holds the elements whose meaning changed when a secret was cut out of their text.
	redacted map[*rules.Element]bool
	// passwordVariables names the variables that stand for a whole password, whatever they are called.
	passwordVariables []string
}

func parseDocument(path string, text []byte) (*document, *diag.Problem) {
	root, problem := parseXML(path, text)
	if problem != nil {
		return nil, problem
	}
	lines := startLines(text)
	c := converter{
		doc:      &document{path: path, redacted: map[*rules.Element]bool{}},
		lines:    lines,
		elements: make([]rules.Element, len(lines)),
		tags:     map[string]tag{},
	}
	c.doc.root = c.convert(root)
	return c.doc, nil
}

// converter copies an etree into elements. It allocates them in one block, and each name once.
type converter struct {
	doc      *document
	lines    []int
	elements []rules.Element
	tags     map[string]tag
}

type tag struct {
	name   string
	secret bool
}

func (c *converter) convert(source *etree.Element) *rules.Element {
	t, known := c.tags[source.Tag]
	if !known {
		t = tag{source.Tag, IsSecretName(source.Tag)}
		c.tags[source.Tag] = t
	}
	element := c.next()
	element.Name = t.name
	for _, token := range source.Child {
		if child, ok := token.(*etree.Element); ok {
			if element.Children == nil {
				element.Children = make([]*rules.Element, 0, (len(source.Child)+1)/2)
			}
			element.Children = append(element.Children, c.convert(child))
		}
	}
	if element.Children == nil {
		element.Text = firstValue(source)
	}
	switch {
	case t.secret:
		c.doc.dropSecret(element)
	case element.Text != "":
		c.doc.redactText(element)
	}
	return element
}

func (c *converter) next() *rules.Element {
	if len(c.elements) == 0 {
		return &rules.Element{}
	}
	element := &c.elements[0]
	element.Line = c.lines[0]
	c.elements, c.lines = c.elements[1:], c.lines[1:]
	return element
}

// firstValue is what Kettle reads as an element's text: its first node alone, be that text, CDATA or a comment.
func firstValue(source *etree.Element) string {
	if len(source.Child) == 0 {
		return ""
	}
	switch first := source.Child[0].(type) {
	case *etree.CharData:
		return first.Data
	case *etree.Comment:
		return first.Data
	}
	return ""
}

// dropSecret empties an element with a password-like name. Flags, such as usetoken, are kept.
func (d *document) dropSecret(element *rules.Element) {
	if element.Text == "Y" || element.Text == "N" {
		return
	}
	if name, ok := soleVariable(element.Text); ok {
		d.passwordVariables = append(d.passwordVariables, name)
	}
	element.Text, element.Children = "", nil
}

func (d *document) redactText(element *rules.Element) {
	var altered bool
	if element.Text, altered = redact(element.Text, textKinds[element.Name]); altered {
		d.redacted[element] = true
	}
}

func (d *document) holdsRedacted(element *rules.Element) bool {
	return len(d.redacted) > 0 && (d.redacted[element] || slices.ContainsFunc(element.Children, d.holdsRedacted))
}

// dropSecretPairs removes each parameter, variable or option that is set to a secret, so that it stays unset.
func (d *document) dropSecretPairs(parent *rules.Element, isSecret func(name string) bool) {
	parent.Children = slices.DeleteFunc(parent.Children, func(child *rules.Element) bool {
		if len(child.Children) == 0 {
			return false
		}
		d.dropSecretPairs(child, isSecret)
		name, value := pair(child)
		if value == nil {
			return false
		}
		if _, indirect := soleVariable(value.Text); indirect {
			return false
		}
		// What is left of a connection's URL still tells its dialect.
		return isSecret(name) || d.redacted[value] && name != customURL
	})
}

// pair gives the name and the value that an element binds, or a nil value.
func pair(element *rules.Element) (name string, value *rules.Element) {
	if element.Name == "step" || element.Name == "entry" {
		return "", nil
	}
	for _, child := range element.Children {
		switch child.Name {
		case "name", "key":
			// The name of a field is a column's, and its value is data.
			if name == "" && !strings.HasPrefix(element.Name, "field") && element.Name != "value" {
				name = child.Text
			}
		case "variable_name", "variable", "code", "parameter", "parameter_tag", "header_name", "property":
			name = child.Text
		case "value", "default_value", "variable_value", "input", "attribute", "parameter_value", "header_value":
			if child.Text != "" {
				value = child
			}
		}
	}
	if name == "" {
		return "", nil
	}
	return name, value
}
