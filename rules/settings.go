package rules

import (
	"slices"
	"strconv"
	"strings"
)

// Settings is a step's element, or a part of it. It remembers what has been read: a setting that no rule reads, and
// that is not at a default, lowers the step's label. Paths are as for Element.Child.
type Settings struct {
	element *Element
	read    map[*Element]bool
}

// NewSettings starts a reading of an element.
func NewSettings(element *Element) Settings {
	return Settings{element: element, read: map[*Element]bool{}}
}

// Has reports whether the element at a path exists. Kettle often tells a missing tag from an empty one.
func (s Settings) Has(path string) bool { return s.element.Child(path) != nil }

// Text reads a setting as written, or "".
func (s Settings) Text(path string) string {
	child := s.element.Child(path)
	if child == nil {
		return ""
	}
	s.read[child] = true
	return child.Text
}

// Own reads the text of the element itself.
func (s Settings) Own() string {
	if s.element == nil {
		return ""
	}
	s.read[s.element] = true
	return s.element.Text
}

// Flag reads a setting that is on when it is Y.
func (s Settings) Flag(path string) bool { return s.FlagOr(path, false) }

// FlagOr reads a Y or N setting that may be missing or empty.
func (s Settings) FlagOr(path string, missing bool) bool {
	text := s.Text(path)
	if text == "" {
		return missing
	}
	return strings.EqualFold(text, "Y")
}

// Int reads a whole number, with a fallback for anything else, as Kettle does.
func (s Settings) Int(path string, fallback int) int {
	n, err := strconv.Atoi(s.Text(path))
	if err != nil {
		return fallback
	}
	return n
}

// Child returns the settings under a path. They are empty if it is missing.
func (s Settings) Child(path string) Settings { return Settings{s.element.Child(path), s.read} }

// All lists the settings of every match of a path, such as "fields/field".
func (s Settings) All(path string) []Settings {
	var all []Settings
	for _, child := range s.element.All(path) {
		all = append(all, Settings{child, s.read})
	}
	return all
}

// Ignore accepts settings, and all under them, that cannot change a row.
func (s Settings) Ignore(paths ...string) {
	for _, path := range paths {
		for _, child := range s.element.All(path) {
			s.read[child] = true
		}
	}
}

// IgnoreRest accepts every setting, for a step whose settings cannot change a row.
func (s Settings) IgnoreRest() { s.read[s.element] = true }

// Line is where the element starts in its file.
func (s Settings) Line() int {
	if s.element == nil {
		return 0
	}
	return s.element.Line
}

var defaultTexts = []string{"", "n", "f", "false", "none", "-", "0", "-1", "-2"}

// Unread lists the paths of the settings that are neither read nor at a default. It gives no values.
func (s Settings) Unread() []string {
	var paths []string
	var visit func(element *Element, path string)
	visit = func(element *Element, path string) {
		if element == nil || s.read[element] {
			return
		}
		for _, child := range element.Children {
			if !s.read[child] {
				visit(child, path+"/"+child.Name)
			}
		}
		isDefault := slices.Contains(defaultTexts, strings.ToLower(strings.TrimSpace(element.Text)))
		if path != "" && !isDefault && !slices.Contains(paths, path[1:]) {
			paths = append(paths, path[1:])
		}
	}
	visit(s.element, "")
	return paths
}
