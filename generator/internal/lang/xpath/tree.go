package xpath

import (
	"iter"
	"slices"
	"strings"
)

// Kind is a kind of node.
type Kind uint8

// The kinds of node. An Instruction is a processing instruction.
const (
	Document Kind = iota
	Element
	Attribute
	Text
	CDATA
	Comment
	Instruction
)

// Node is a node of a document. A Document has one child, the root element.
type Node struct {
	Kind Kind
	// InPieces marks a text that Kettle's parser hands on in several nodes, as it does round a reference or a line break.
	InPieces bool
	// Place grows in the order of the document.
	Place                    int
	Prefix, Local, Namespace string
	Value                    string
	Parent                   *Node
	Attributes, Children     []*Node
	// Declared are the namespaces that an element declares, each with a Prefix and a Namespace.
	Declared []*Node
}

// Name is the node's name as it is written.
func (n *Node) Name() string {
	if n.Prefix == "" {
		return n.Local
	}
	return n.Prefix + ":" + n.Local
}

// NamespaceOf finds what a prefix stands for at a node.
func (n *Node) NamespaceOf(prefix string) (namespace string, isBound bool) {
	for ; n != nil; n = n.Parent {
		if i := slices.IndexFunc(n.Declared, func(declared *Node) bool { return declared.Prefix == prefix }); i >= 0 {
			return n.Declared[i].Namespace, true
		}
	}
	if prefix == "xml" {
		return "http://www.w3.org/XML/1998/namespace", true
	}
	return "", prefix == ""
}

// below gives a node and all below it, in order.
func (n *Node) below() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(own *Node) bool { return !own.visit(yield) })
}

func (n *Node) text() string {
	if n.Kind > Element {
		return n.Value
	}
	var text strings.Builder
	for node := range n.below() {
		if node.Kind == Text || node.Kind == CDATA {
			text.WriteString(node.Value)
		}
	}
	return text.String()
}

var (
	textEscapes      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	attributeEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// write spells a node as dom4j does. written holds the namespaces that the elements round it have declared in the text.
func (n *Node) write(out *strings.Builder, written *Node) {
	switch n.Kind {
	case Text:
		out.WriteString(textEscapes.Replace(n.Value))
	case CDATA:
		out.WriteString("<![CDATA[" + n.Value + "]]>")
	case Comment:
		out.WriteString("<!--" + n.Value + "-->")
	case Instruction:
		out.WriteString("<?" + n.Local + " " + n.Value + "?>")
	default:
		n.writeElement(out, &Node{Parent: written})
	}
}

func (n *Node) writeElement(out *strings.Builder, written *Node) {
	declare := func(named *Node) {
		if known, _ := written.NamespaceOf(named.Prefix); known != named.Namespace {
			written.Declared = append(written.Declared, named)
			out.WriteString(strings.TrimSuffix(" xmlns:"+named.Prefix, ":") + `="` + named.Namespace + `"`)
		}
	}
	out.WriteString("<" + n.Name())
	declare(n)
	for _, declared := range n.Declared {
		declare(declared)
	}
	for _, own := range n.Attributes {
		if own.Prefix != "" {
			declare(own)
		}
		out.WriteString(" " + own.Name() + `="` + attributeEscapes.Replace(own.Value) + `"`)
	}
	if len(n.Children)+len(n.Declared) == 0 {
		out.WriteString("/>")
		return
	}
	out.WriteString(">")
	for _, own := range n.Children {
		own.write(out, written)
	}
	out.WriteString("</" + n.Name() + ">")
}
