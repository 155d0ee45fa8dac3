package split

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// mostHeldXML bounds the memory of a document's tree, in which a node is counted as nodeSize and its text.
const (
	mostHeldXML = 1 << 30
	nodeSize    = 200
)

// xmlTree builds a document's tree, from which the reader takes the elements that it has done with.
type xmlTree struct {
	tokens        *xmlTokens
	dropsComments bool
	// textFrom is the depth of the first elements whose text is kept.
	textFrom int

	document, open *xpath.Node
	hasRoot        bool
	places         int
	// held counts the tree's memory, and heldBefore what it was before each open element.
	held       int
	heldBefore []int
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)

// newXMLTree decodes as the file itself says. Kettle ignores the step's encoding.
func newXMLTree(source *bufio.Reader) (*xmlTree, error) {
	charset := skipMark(source)
	start, _ := source.Peek(200) // An error comes again with the next read.
	if match := declaredEncoding.FindSubmatch(start); match != nil && charset == nil {
		var err error
		if charset, err = feed.Charset(string(match[1])); err != nil {
			return nil, refuse(1, "%v", err)
		}
	} else if charset == nil {
		charset = unicode.UTF8
	}
	t := &xmlTree{tokens: newXMLTokens(decoded(source, charset)), document: &xpath.Node{}}
	t.tokens.read, t.open = t.tokens.decoder.RawToken, t.document
	return t, nil
}

// nextClosed reads on to the end of an element, and gives that with its depth. It gives nil at the end of the document.
func (t *xmlTree) nextClosed() (element *xpath.Node, depth int, err error) {
	for element == nil && err == nil {
		var token xml.Token
		if token, err = t.tokens.next(); errors.Is(err, io.EOF) && t.hasRoot && t.open == t.document {
			return nil, 0, nil
		} else if errors.Is(err, io.EOF) {
			err = errors.New("it is empty, or cut short")
		} else if err == nil {
			element, err = t.take(token)
		}
		if t.held > mostHeldXML {
			err = fmt.Errorf("the step's paths need more than %d MB of it in memory at once; give the step a prune path", mostHeldXML>>20)
		}
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, 0, refuse(syntax.Line, "it is no well-formed XML: %s", syntax.Msg)
	} else if err != nil {
		return nil, 0, refuse(t.tokens.line(), "%v", err)
	}
	return element, t.tokens.depth + 1, nil
}

// forget takes away the element that has just closed.
func (t *xmlTree) forget() {
	siblings := t.open.Children
	t.open.Children, t.held = slices.Delete(siblings, len(siblings)-1, len(siblings)), t.heldBefore[t.tokens.depth]
}

func (t *xmlTree) take(token xml.Token) (closed *xpath.Node, err error) {
	written, isInside := t.tokens.written, t.open != t.document
	switch token := token.(type) {
	case xml.StartElement:
		return nil, t.start(token)
	case xml.EndElement:
		if closed = t.open; !isInside || token.Name != (xml.Name{Space: closed.Prefix, Local: closed.Local}) {
			return nil, fmt.Errorf("it is no well-formed XML: %s closes another element", written)
		}
		t.open = closed.Parent
	case xml.CharData:
		if !isInside && len(bytes.Trim(written, " \t\r\n")) > 0 {
			return nil, errors.New("it is no well-formed XML: there is text outside its root")
		} else if bytes.HasPrefix(written, []byte("<![CDATA[")) {
			t.addText(&xpath.Node{Kind: xpath.CDATA, Value: string(token)})
		} else {
			t.addText(&xpath.Node{Kind: xpath.Text, Value: string(token), InPieces: bytes.ContainsAny(written, "&\r\n]")})
		}
	case xml.Comment:
		if !t.dropsComments {
			t.addText(&xpath.Node{Kind: xpath.Comment, Value: string(bytes.ReplaceAll(token, []byte("\r\n"), []byte("\n")))})
		}
	case xml.ProcInst:
		if token.Target == "xml" && t.tokens.decoder.InputOffset() > int64(len(written)) {
			return nil, errors.New("it is no well-formed XML: something comes before <?xml")
		}
		t.addText(&xpath.Node{Kind: xpath.Instruction, Local: token.Target, Value: string(token.Inst)})
	case xml.Directive:
		if bytes.Contains(token, []byte("<!ENTITY")) || bytes.Contains(token, []byte("<!ATTLIST")) {
			return nil, errors.New("its DOCTYPE defines entities or attributes, which are not read")
		}
	}
	return closed, nil
}

func (t *xmlTree) addText(node *xpath.Node) {
	if t.tokens.depth >= max(t.textFrom, 1) {
		t.open.Children = append(t.open.Children, t.placed(node))
	}
}

func (t *xmlTree) placed(node *xpath.Node) *xpath.Node {
	t.places, t.held = t.places+1, t.held+nodeSize+len(node.Value)
	node.Place, node.Parent = t.places, t.open
	return node
}

func (t *xmlTree) start(tag xml.StartElement) error {
	if t.hasRoot && t.open == t.document {
		return errors.New("it is no well-formed XML: it has a second root")
	}
	t.hasRoot, t.heldBefore = true, append(t.heldBefore[:t.tokens.depth-1], t.held)
	element := t.placed(&xpath.Node{Kind: xpath.Element, Prefix: tag.Name.Space, Local: tag.Name.Local})
	t.open.Children, t.open = append(t.open.Children, element), element
	seen := map[xml.Name]bool{}
	for _, own := range withPlainBlanks(tag, t.tokens.written).Attr {
		switch {
		case seen[own.Name]:
			return fmt.Errorf("it is no well-formed XML: <%s> has the attribute %s twice", element.Name(), own.Name.Local)
		case own.Name.Space == "xmlns":
			element.Declared = append(element.Declared, &xpath.Node{Prefix: own.Name.Local, Namespace: own.Value})
		case own.Name == xml.Name{Local: "xmlns"}:
			element.Declared = append(element.Declared, &xpath.Node{Namespace: own.Value})
		default:
			element.Attributes = append(element.Attributes, t.placed(&xpath.Node{Kind: xpath.Attribute, Prefix: own.Name.Space, Local: own.Name.Local, Value: own.Value}))
		}
		seen[own.Name] = true
	}
	for _, node := range append([]*xpath.Node{element}, element.Attributes...) {
		if node == element || node.Prefix != "" {
			var isBound bool
			if node.Namespace, isBound = element.NamespaceOf(node.Prefix); !isBound {
				return fmt.Errorf("it is no well-formed XML: the prefix of %s is not declared", node.Name())
			}
		}
	}
	return nil
}

var blankInTag = regexp.MustCompile(`\r\n|[\t\r\n]`)

// withPlainBlanks makes a space of each tab and line break that is written out in an attribute, as XML demands and Go omits.
func withPlainBlanks(tag xml.StartElement, written []byte) xml.StartElement {
	if !bytes.ContainsAny(written, "\t\r\n") {
		return tag
	}
	again, _ := xml.NewDecoder(bytes.NewReader(blankInTag.ReplaceAll(written, []byte(" ")))).RawToken() // It has just been read.
	return again.(xml.StartElement)
}
