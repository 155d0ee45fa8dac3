package emit

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
)

// Node is the file of an enabled model, snapshot or test.
type Node struct {
	Path string
	// Hash covers its text, how it stores its rows, the macros that it calls, and the hashes of the models that it reads.
	Hash string
	// Calls holds the names that it and its macros call.
	Calls map[string]bool
}

// Nodes describes each enabled model among the generated files.
func Nodes(whole *plan.Plan, files map[string][]byte, dbt *project.Project, layers config.Layers) map[*plan.Model]Node {
	e := &emitter{project: dbt, layers: layers}
	macros := map[string][]byte{}
	for file, text := range files {
		if name, ok := strings.CutSuffix(path.Base(file), ".sql"); ok && strings.HasPrefix(file, path.Join(dbt.MacroPath, markedFolder)+"/") {
			macros[name] = text
		}
	}
	generated := map[*plan.Model]bool{}
	for _, model := range whole.Models {
		generated[model] = true
	}
	nodes := map[*plan.Model]Node{}
	var visit func(model *plan.Model) Node
	visit = func(model *plan.Model) Node {
		if node, done := nodes[model]; done || !generated[model] {
			return node
		}
		node := Node{Path: path.Join(e.folder(model), model.Name+".sql"), Calls: map[string]bool{}}
		addCalls(node.Calls, files[node.Path], macros)
		digest := sha256.New()
		digest.Write(files[node.Path])
		digest.Write(storedAs(model))
		for _, name := range slices.Sorted(maps.Keys(node.Calls)) {
			digest.Write(macros[name])
		}
		for _, parent := range slices.Concat(model.Parents, model.After) {
			digest.Write([]byte(visit(parent).Hash))
		}
		node.Hash = fmt.Sprintf("%.10x", digest.Sum(nil))
		nodes[model] = node
		return node
	}
	for _, model := range whole.Models {
		if model.Enabled() {
			visit(model)
		}
	}
	return nodes
}

// storedAs spells what a load's YAML says of how its rows are stored. Its descriptions and tags change no row.
func storedAs(model *plan.Model) []byte {
	if model.Declared == nil {
		return nil
	}
	text, _ := yaml.Marshal(storageOf(model.Declared)) // Texts and numbers always encode.
	for _, column := range model.TableColumns() {
		text = fmt.Appendln(text, column.Name, column.Value.Type.String())
	}
	return text
}

// addCalls adds each word that comes before a bracket, and follows those that are macros.
func addCalls(calls map[string]bool, text []byte, macros map[string][]byte) {
	for before := range bytes.SplitSeq(text, []byte("(")) {
		word := before[len(bytes.TrimRightFunc(before, isWordPart)):]
		if !calls[string(word)] {
			calls[string(word)] = true
			addCalls(calls, macros[string(word)], macros)
		}
	}
}

func isWordPart(r rune) bool {
	return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
