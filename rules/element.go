package rules

import "strings"

// Element is an XML element of a Kettle file, with its secrets removed. Its methods accept nil, as a missing element.
// Like Kettle, they find children whatever their case.
type Element struct {
	Name string
	// Text is the text of an element without children, untrimmed, with line feeds for line ends.
	Text     string
	Line     int
	Children []*Element
}

// Child follows a path of names separated by slashes, taking the first match of each.
func (e *Element) Child(path string) *Element {
	for name := range strings.SplitSeq(path, "/") {
		e = e.first(name)
	}
	return e
}

func (e *Element) first(name string) *Element {
	if e == nil {
		return nil
	}
	for _, child := range e.Children {
		if child.isNamed(name) {
			return child
		}
	}
	return nil
}

// isNamed ignores case. The lengths tell most names apart at once.
func (e *Element) isNamed(name string) bool {
	return len(e.Name) == len(name) && strings.EqualFold(e.Name, name)
}

// All lists every match of the path's last name.
func (e *Element) All(path string) []*Element {
	name := path
	if slash := strings.LastIndexByte(path, '/'); slash >= 0 {
		e, name = e.Child(path[:slash]), path[slash+1:]
	}
	if e == nil {
		return nil
	}
	var matches []*Element
	for _, child := range e.Children {
		if child.isNamed(name) {
			matches = append(matches, child)
		}
	}
	return matches
}

// Value returns the text at a path, or "".
func (e *Element) Value(path string) string {
	if child := e.Child(path); child != nil {
		return child.Text
	}
	return ""
}

// Flag reports whether the text at a path is Y.
func (e *Element) Flag(path string) bool { return strings.EqualFold(e.Value(path), "Y") }
