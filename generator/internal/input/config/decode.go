package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// key is the way to a value, as messages spell it: packages[0].name.
type key string

func (k key) child(name string) key {
	if k == "" {
		return key(name)
	}
	return k + "." + key(name)
}

func (k key) item(index int) key { return key(fmt.Sprintf("%s[%d]", k, index)) }

// source is the file being read: the line of each key, and the faults so far.
type source struct {
	lines    map[key]int
	problems diag.Problems
	faulty   []key
}

// at is the position of a key, or of the nearest one around it that the file has.
func (s *source) at(k key) diag.Position {
	for s.lines[k] == 0 && k != "" {
		k = k[:max(0, strings.LastIndexAny(string(k), ".["))]
	}
	return line(max(1, s.lines[k]))
}

// fail records a fault of a key, unless it follows from one of the same key or of one around it.
func (s *source) fail(k key, format string, args ...any) {
	if slices.ContainsFunc(s.faulty, func(f key) bool { return f == k || strings.HasPrefix(string(k), string(f)+".") }) {
		return
	}
	s.faulty = append(s.faulty, k)
	message := fmt.Sprintf(format, args...)
	if k != "" {
		message = string(k) + ": " + message
	}
	s.problems = append(s.problems, &diag.Problem{At: s.at(k), Message: message})
}

// decode fills target from node. Unlike the library's decoder it knows each key's line, and never quotes a value.
func (s *source) decode(node *yaml.Node, target reflect.Value, k key) {
	node = resolve(node)
	if isNull(node) {
		return
	}
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		s.fail(k, "a value that starts with ! is a YAML tag; put text in quotes")
		return
	}
	if entry, isEntry := target.Addr().Interface().(*Entry); isEntry && node.Kind != yaml.MappingNode {
		target = reflect.ValueOf(&entry.File).Elem()
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		s.decode(node, target.Elem(), k)
	case reflect.Struct:
		s.decodeStruct(node, target, k)
	case reflect.Map:
		s.decodeMap(node, target, k)
	case reflect.Slice:
		s.decodeList(node, target, k)
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			s.fail(k, "expected one value; put text that starts with [ or { in quotes")
		}
		target.SetString(node.Value)
	case reflect.Bool:
		if node.Decode(target.Addr().Interface()) != nil {
			s.fail(k, "expected true or false")
		}
	default:
		if node.Decode(target.Addr().Interface()) != nil || target.CanInt() && node.ShortTag() != "!!int" {
			s.fail(k, "expected a whole number")
		}
	}
}

func (s *source) decodeStruct(node *yaml.Node, target reflect.Value, k key) {
	fields := keysOf(target.Type())
	if at := target.FieldByName("At"); at.IsValid() {
		at.Set(reflect.ValueOf(s.at(k)))
	}
	for _, pair := range s.pairs(node, k, nil) {
		name, child := pair.name.Value, k.child(pair.name.Value)
		s.lines[child] = pair.name.Line
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Tag.Get("yaml") == name })
		if i < 0 {
			s.unknownKey(pair.name, fields, k)
			continue
		}
		field := target.FieldByIndex(fields[i].Index)
		s.decode(pair.value, field, child)
		if words := strings.Fields(fields[i].Tag.Get("oneof")); len(words) > 0 && !field.IsZero() && !slices.Contains(words, field.String()) {
			s.fail(child, "%q is not one of %s", field.String(), strings.Join(words, ", "))
		}
	}
}

func (s *source) unknownKey(name *yaml.Node, fields []reflect.StructField, parent key) {
	distance := func(f reflect.StructField) int {
		return levenshtein.ComputeDistance(strings.ToLower(name.Value), f.Tag.Get("yaml"))
	}
	nearest := slices.MinFunc(fields, func(a, b reflect.StructField) int { return distance(a) - distance(b) }).Tag.Get("yaml")
	where := ""
	if parent != "" {
		where = " in " + string(parent)
	}
	s.problems = append(s.problems, diag.Problemf(line(name.Line), "unknown key %q%s; the nearest valid key is %q", name.Value, where, nearest))
}

func (s *source) decodeMap(node *yaml.Node, target reflect.Value, k key) {
	target.Set(reflect.MakeMap(target.Type()))
	for _, pair := range s.pairs(node, k, nil) {
		child, element := k.child(pair.name.Value), reflect.New(target.Type().Elem()).Elem()
		s.lines[child] = pair.name.Line
		if element.Kind() == reflect.Struct && isNull(pair.value) {
			pair.value = &yaml.Node{Kind: yaml.MappingNode}
		}
		s.decode(pair.value, element, child)
		target.SetMapIndex(reflect.ValueOf(pair.name.Value).Convert(target.Type().Key()), element)
	}
}

func (s *source) decodeList(node *yaml.Node, target reflect.Value, k key) {
	if node.Kind != yaml.SequenceNode {
		s.fail(k, "expected a list, as in [a, b]")
		return
	}
	target.Set(reflect.MakeSlice(target.Type(), len(node.Content), len(node.Content)))
	for i, item := range node.Content {
		s.lines[k.item(i)] = item.Line
		if isNull(item) {
			s.fail(k.item(i), "the item is empty")
		}
		s.decode(item, target.Index(i), k.item(i))
	}
}

type pair struct{ name, value *yaml.Node }

// pairs lists a mapping's keys, then those that it merges in with <<. merging holds the mappings that merge this one.
func (s *source) pairs(node *yaml.Node, k key, merging []*yaml.Node) []pair {
	if node.Kind != yaml.MappingNode || slices.Contains(merging, node) {
		s.fail(k, "expected keys with values, as in `key: value`")
		return nil
	}
	var pairs, merged []pair
	find := func(name *yaml.Node) int {
		return slices.IndexFunc(pairs, func(p pair) bool { return p.name.Value == name.Value })
	}
	for both := range slices.Chunk(node.Content, 2) {
		name, value := resolve(both[0]), resolve(both[1])
		switch earlier := find(name); {
		case name.Kind != yaml.ScalarNode:
			s.problems = append(s.problems, diag.Problemf(line(name.Line), "a key must be plain text"))
		case name.ShortTag() == "!!merge":
			others := []*yaml.Node{value}
			if value.Kind == yaml.SequenceNode {
				others = value.Content
			}
			for _, other := range others {
				merged = append(merged, s.pairs(resolve(other), k, append(merging, node))...)
			}
		case earlier >= 0:
			s.problems = append(s.problems, diag.Problemf(line(name.Line), "key %q is already set on line %d", name.Value, pairs[earlier].name.Line))
		default:
			pairs = append(pairs, pair{name, value})
		}
	}
	for _, inherited := range merged {
		if find(inherited.name) < 0 {
			pairs = append(pairs, inherited)
		}
	}
	return pairs
}

// keysOf lists the fields of a struct that the file can set.
func keysOf(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Tag.Get("yaml") == "" || f.Tag.Get("yaml") == "-"
	})
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
