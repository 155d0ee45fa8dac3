package xpath

import (
	"slices"
	"strconv"
	"strings"
)

// Namespaces is what a step that is "namespace aware" has seen declared. Kettle makes up a prefix for each default namespace, and
// puts it before the plain names of a path. It goes by the text of the path, and keeps what earlier documents have declared.
type Namespaces struct {
	Prefixes map[string]string
	// defaults holds the paths of the elements that declare a default namespace, by the number in its prefix.
	defaults []string
}

// Note takes in the declarations of a document.
func (n *Namespaces) Note(document *Node) {
	if n.Prefixes == nil {
		n.Prefixes = map[string]string{}
	}
	for node := range document.below() {
		for _, declared := range node.Declared {
			if declared.Prefix != "" {
				n.Prefixes[declared.Prefix] = declared.Namespace
			} else if path := pathOf(node); !slices.Contains(n.defaults, path) {
				n.Prefixes[madeUpPrefix(len(n.defaults))], n.defaults = declared.Namespace, append(n.defaults, path)
			}
		}
	}
}

func madeUpPrefix(number int) string { return "pre" + strconv.Itoa(number) }

func pathOf(element *Node) string {
	if element.Kind == Document {
		return ""
	}
	return pathOf(element.Parent) + "/" + element.Name()
}

// Qualify respells a path as Kettle does. It reports false where Kettle fails.
func (n *Namespaces) Qualify(path, loop string) (string, bool) {
	if len(n.defaults) == 0 {
		return path, true
	}
	parts, whole := strings.Split(strings.TrimRight(path, "/"), "/"), strings.Split(loop, "/")
	for i := 0; i < len(parts) && path != loop; i++ {
		if parts[i] != ".." {
			whole = append(whole, parts[i])
		} else if whole = whole[:len(whole)-1]; len(whole) == 0 {
			return "", false
		}
	}
	prefixes, longest := make([]string, len(whole)), 0
	for number, declaredAt := range n.defaults {
		if len(declaredAt) > longest && strings.HasPrefix(strings.Join(whole, "/"), declaredAt) {
			longest = len(declaredAt)
			for depth := strings.Count(declaredAt, "/"); depth < len(whole); depth++ {
				prefixes[depth] = madeUpPrefix(number) + ":"
			}
		}
	}
	for i, part := range parts {
		depth := len(whole) - len(parts) + i
		if part == "" || strings.ContainsAny(part, ":.@") {
			continue
		} else if depth < 1 {
			return "", false
		}
		parts[i] = prefixes[depth] + part
	}
	// An absolute path loses its first slash.
	return strings.TrimLeft(strings.Join(parts, "/"), "/"), true
}
