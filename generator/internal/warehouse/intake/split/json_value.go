package split

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsonpath"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsontext"
)

// jsonValue is valid JSON as it was written. It is cut into its children when they are first wanted.
type jsonValue struct {
	raw      []byte
	isOpen   bool
	keys     []string
	children []*jsonValue
}

func (v *jsonValue) isNull() bool   { return v.raw[0] == 'n' }
func (v *jsonValue) isString() bool { return v.raw[0] == '"' }
func (v *jsonValue) isArray() bool  { return v.raw[0] == '[' }
func (v *jsonValue) isObject() bool { return v.raw[0] == '{' }
func (v *jsonValue) isNumber() bool { return v.raw[0] == '-' || '0' <= v.raw[0] && v.raw[0] <= '9' }

// open gives the children. As in Kettle, a key that is there twice has its first place and its last value.
func (v *jsonValue) open() []*jsonValue {
	if v.isOpen || !v.isArray() && !v.isObject() {
		return v.children
	}
	v.isOpen = true
	places := map[string]int{}
	for rest := v.raw[1:]; ; {
		var child *jsonValue
		if child, rest = nextValue(rest); child == nil {
			return v.children
		}
		if v.isObject() {
			key := child.content()
			child, rest = nextValue(rest)
			if at, isTwice := places[key]; isTwice {
				v.children[at] = child
				continue
			}
			places[key], v.keys = len(v.keys), append(v.keys, key)
		}
		v.children = append(v.children, child)
	}
}

// nextValue cuts a key or a value off the inside of a valid array or object. It is nil at the closing bracket.
func nextValue(inside []byte) (v *jsonValue, rest []byte) {
	inside = bytes.TrimLeft(inside, " \t\r\n,:")
	end := 0
	switch inside[0] {
	case ']', '}':
		return nil, nil
	case '"', '[', '{':
		for depth, inString := 0, false; end == 0 || depth > 0 || inString; end++ {
			switch c := inside[end]; {
			case c == '\\':
				end++
			case c == '"':
				inString = !inString
			case !inString && (c == '[' || c == '{'):
				depth++
			case !inString && (c == ']' || c == '}'):
				depth--
			}
		}
	default:
		end = bytes.IndexAny(inside, " \t\r\n,]}")
	}
	return &jsonValue{raw: inside[:end]}, inside[end:]
}

// content is the text that a string holds.
func (v *jsonValue) content() (text string) {
	if !bytes.ContainsRune(v.raw, '\\') {
		return string(v.raw[1 : len(v.raw)-1])
	}
	_ = json.Unmarshal(v.raw, &text) // It is valid.
	return text
}

func (v *jsonValue) member(key string) *jsonValue {
	children := v.open()
	if at := slices.Index(v.keys, key); at >= 0 {
		return children[at]
	}
	return nil
}

// follow hands on each value that a path finds.
func (v *jsonValue) follow(path jsonpath.Path, missingAsNull bool, found func(*jsonValue) error) error {
	if len(path) == 0 {
		return found(v)
	}
	if path[0].Kind == jsonpath.Objects {
		if err := v.follow(path[1:], missingAsNull, found); err != nil {
			return err
		}
		for _, child := range v.open() {
			if err := child.follow(path, missingAsNull, found); err != nil {
				return err
			}
		}
		return nil
	}
	reached, err := v.take(path[0])
	if reached == nil && missingAsNull && len(path) == 1 && path[0].Kind == jsonpath.Member && v.isObject() {
		reached = []*jsonValue{{raw: []byte("null")}}
	}
	for i := 0; i < len(reached) && err == nil; i++ {
		err = reached[i].follow(path[1:], missingAsNull, found)
	}
	return err
}

func (v *jsonValue) take(step jsonpath.Step) (reached []*jsonValue, err error) {
	children := v.open()
	fromStart := func(position int) int {
		if position < 0 {
			return position + len(children)
		}
		return position
	}
	switch {
	case step.Kind == jsonpath.Children:
		return children, nil
	case step.Kind == jsonpath.Member && v.member(step.Key) != nil:
		return []*jsonValue{v.member(step.Key)}, nil
	case step.Kind == jsonpath.Elements && v.isArray():
		for _, position := range step.Positions {
			if at := fromStart(position); 0 <= at && at < len(children) {
				reached = append(reached, children[at])
			}
		}
	case step.Kind == jsonpath.Slice && v.isArray():
		for at, child := range children {
			if at >= fromStart(step.From) && (step.To == 0 || at < fromStart(step.To)) {
				reached = append(reached, child)
			}
		}
	case step.Kind == jsonpath.Filter:
		if v.isObject() {
			children = []*jsonValue{v}
		}
		for _, child := range children {
			passes := true
			for i := 0; i < len(step.Tests) && passes; i++ {
				if passes, err = child.passes(step.Tests[i]); err != nil {
					return nil, err
				}
			}
			if passes {
				reached = append(reached, child)
			}
		}
	}
	return reached, nil
}

func (v *jsonValue) passes(test jsonpath.Test) (bool, error) {
	for _, key := range test.Keys {
		if v = v.member(key); v == nil {
			return test.Operator == "!=", nil
		}
	}
	bound, err := strconv.ParseFloat(test.Constant, 64)
	isEqual := string(v.raw) == test.Constant || v.isString() && `"`+v.content()+`"` == test.Constant
	switch comparesNumbers := err == nil; {
	case test.Operator == "":
		return true, nil
	case comparesNumbers && v.isString():
		return false, refuse(0, "a path compares the string %s with a number", v.raw)
	case comparesNumbers && v.isNumber():
		n, _ := strconv.ParseFloat(string(v.raw), 64) // Out of range, it is infinite.
		return map[string]bool{"==": n == bound, "!=": n != bound, "<": n < bound, "<=": n <= bound, ">": n > bound, ">=": n >= bound}[test.Operator], nil
	}
	return test.Operator == "==" && isEqual || test.Operator == "!=" && !isEqual, nil
}

var (
	wholeEscapes = regexp.MustCompile(`\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]`)
	halfEscape   = regexp.MustCompile(`\\u[dD][89a-fA-F]`)
)

// landed gives the text that Kettle makes of the value, or its JSON. It is nil for null.
func (v *jsonValue) landed(asJSON bool) ([]byte, error) {
	switch {
	case v.isNull():
		return nil, nil
	case halfEscape.Match(v.raw) && halfEscape.Match(wholeEscapes.ReplaceAll(v.raw, []byte("-"))):
		return nil, refuse(0, "a string escapes half of a character")
	case asJSON:
		return v.raw, nil
	case v.isString():
		return append([]byte{}, v.content()...), nil
	}
	return v.spell(nil)
}

// spell appends the value as Kettle writes it.
func (v *jsonValue) spell(out []byte) (_ []byte, err error) {
	switch {
	case v.isString():
		return append(out, jsontext.Quote(v.content())...), nil
	case v.isNumber():
		text, ok := jsontext.Number(string(v.raw))
		if !ok {
			return nil, refuse(0, "Kettle's spelling of the number %s is not known", v.raw)
		}
		return append(out, text...), nil
	case !v.isArray() && !v.isObject():
		return append(out, v.raw...), nil
	}
	out = append(out, v.raw[0])
	for i, child := range v.open() {
		if i > 0 {
			out = append(out, ',')
		}
		if v.isObject() {
			out = append(out, jsontext.Quote(v.keys[i])+":"...)
		}
		if out, err = child.spell(out); err != nil {
			return nil, err
		}
	}
	return append(out, v.raw[len(v.raw)-1]), nil
}
