package override

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// An override's unit tests are dbt's, but name no generated model, since those names change. They name inputs as its SQL does.

const (
	testsExtension = ".yml"
	// unfinishedTests starts the line that the user deletes, and blank stands for each value that is still to be given.
	unfinishedTests = "# TODO(ekos-gen)"
	blank           = "TODO"
)

func testsPath(override string) string {
	return strings.TrimSuffix(override, path.Ext(override)) + testsExtension
}

// loadTests reads the file beside an override, if there is one and both are finished.
func (o *Override) loadTests(disk fs.FS) error {
	name := testsPath(o.Path)
	text, err := readText(disk, name)
	if errors.Is(err, fs.ErrNotExist) || o.unfinished || strings.Contains(text, unfinishedTests) {
		return nil
	} else if err != nil {
		return err
	}
	at := func(line int) diag.Position { return diag.Position{File: name, Line: line} }
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		if parts := yamlError.FindStringSubmatch(err.Error()); parts != nil {
			line, _ := strconv.Atoi(parts[1])
			return diag.Problemf(at(line), "not valid YAML: %s", parts[2])
		}
		return diag.Problemf(at(1), "not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if left := firstBlank(&document); left != nil {
		return diag.Problemf(at(left.Line), "a value is still %s; give it, or take its column out of the row", blank)
	}
	tests := testsIn(&document)
	if len(tests) == 0 {
		return diag.Problemf(at(1), "the file lists no unit_tests; add one, or delete the file")
	}
	for _, test := range tests {
		if under(test, "name").Value == "" || under(test, "expect").IsZero() || !under(test, "model").IsZero() {
			return diag.Problemf(at(test.Line), "a unit test needs `name` and `expect`, and its `model` is left to ekos-gen")
		}
		var given []hole
		for _, input := range inputsOf(test) {
			if h, ok := holeNamed(input.Value); ok && !slices.Contains(o.query.holes, h) {
				return diag.Problemf(at(input.Line), "%s does not read {{ %s }}", o.Path, h)
			} else if ok {
				given = append(given, h)
			}
		}
		for _, h := range o.query.holes {
			if !slices.Contains(given, h) {
				return diag.Problemf(at(test.Line), "%s reads {{ %s }}, so list that under `given`", o.Path, h)
			}
		}
	}
	o.tests = text
	return nil
}

// strayTests objects to finished tests whose override has moved or gone, since they would no longer run.
func (s Set) strayTests(disk fs.FS, names []string) (problems diag.Problems) {
	for _, name := range names {
		if slices.ContainsFunc(s, func(o *Override) bool { return testsPath(o.Path) == name }) {
			continue
		}
		if text, err := readText(disk, name); err == nil && strings.Contains(text, "unit_tests:") && !strings.Contains(text, unfinishedTests) {
			problems = append(problems, diag.Problemf(diag.Position{File: name, Line: 1}, "no override has this file's name; move it beside its override, or delete it"))
		}
	}
	return problems
}

// String spells a hole without its braces.
func (h hole) String() string {
	switch {
	case h.argument == "":
		return h.kind
	case strings.Contains(h.argument, "'"):
		return h.kind + `("` + h.argument + `")`
	}
	return h.kind + "('" + h.argument + "')"
}

func holeNamed(spelled string) (hole, bool) {
	parts := holeOrComment.FindStringSubmatch("{{ " + spelled + " }}")
	if parts == nil {
		return hole{}, false
	}
	return hole{kind: parts[1], argument: parts[2] + parts[3]}, true
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func under(mapping *yaml.Node, key string) *yaml.Node {
	if mapping = resolved(mapping); mapping.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if pair[0].Value == key {
				return resolved(pair[1])
			}
		}
	}
	return &yaml.Node{}
}

func testsIn(document *yaml.Node) []*yaml.Node {
	if len(document.Content) == 0 {
		return nil
	}
	return under(document.Content[0], "unit_tests").Content
}

func inputsOf(test *yaml.Node) (inputs []*yaml.Node) {
	for _, given := range under(test, "given").Content {
		inputs = append(inputs, under(given, "input"))
	}
	return inputs
}

func firstBlank(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.ScalarNode && node.Style == 0 && node.Value == blank {
		return node
	}
	for _, child := range node.Content {
		if found := firstBlank(child); found != nil {
			return found
		}
	}
	return nil
}

// UnitTests gives dbt's file of the tests of the override behind a node, or nil if it has none. Model holds the node's rows,
// and inputs are the names of the models of its inputs.
func (s Set) UnitTests(node *ir.Handwritten, model string, inputs []string) ([]byte, error) {
	i := slices.IndexFunc(s, func(o *Override) bool { return o.tests != "" && o.Path == node.Path })
	if i < 0 {
		return nil, nil
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(s[i].tests), &document); err != nil {
		return nil, err
	}
	for _, test := range testsIn(&document) {
		test.Content = append([]*yaml.Node{scalar("model"), scalar(model)}, test.Content...)
		for _, input := range inputsOf(test) {
			if h, ok := holeNamed(input.Value); ok {
				input.Value, input.Style = "ref('"+inputs[slices.Index(s[i].query.holes, h)]+"')", 0
			}
		}
	}
	// The opening comment is about the user's file.
	root := document.Content[0]
	root.HeadComment, root.Content[0].HeadComment = "", ""
	return encoded(root)
}

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func encoded(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
