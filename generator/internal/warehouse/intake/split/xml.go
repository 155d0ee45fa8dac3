package split

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
)

// xmlPaths are a step's paths, as they hold for one document.
type xmlPaths struct {
	loop   *xpath.Path
	fields []xpath.Expr
}

// xml reads a file as Get data from XML does. It holds only as much of the document as the paths can reach.
func (s *Splitter) xml(source *bufio.Reader) error {
	settings := s.Layout.XML
	if start, _ := source.Peek(1); len(start) == 0 && settings.SkipsEmptyFile || s.isFull() {
		return nil
	}
	paths, err := s.xmlPaths(nil)
	if err != nil {
		return err
	}
	tree, err := newXMLTree(source)
	if err != nil {
		return err
	}
	reach := xpath.Reach(paths.loop, paths.fields)
	if settings.NamespaceAware {
		reach = 1 // Any element may declare a namespace that changes the paths.
	}
	tree.dropsComments, tree.textFrom = settings.DropsComments, reach
	for {
		element, depth, err := tree.nextClosed()
		isDue := depth == reach
		switch {
		case element == nil:
			return err
		case settings.Prune != "":
			isDue = localPath(element) == settings.Prune
		case depth < reach:
			tree.forget()
		}
		if !isDue {
			continue
		}
		if settings.NamespaceAware {
			if paths, err = s.xmlPaths(tree.document); err != nil {
				return err
			}
		}
		if err := s.xmlRows(tree, element, paths); err != nil {
			return err
		}
		tree.forget()
	}
}

func (s *Splitter) isFull() bool { return s.Layout.Limit > 0 && s.taken >= s.Layout.Limit }

func localPath(element *xpath.Node) string {
	if element.Parent == nil {
		return ""
	}
	return localPath(element.Parent) + "/" + element.Local
}

// xmlPaths parses the paths, with the prefixes that Kettle adds for a document's default namespaces, if it is given one.
func (s *Splitter) xmlPaths(document *xpath.Node) (paths xmlPaths, err error) {
	texts := []string{s.Layout.XML.Loop}
	for _, field := range s.Layout.Fields {
		texts = append(texts, field.Path)
	}
	if document != nil {
		s.namespaces.Note(document)
	}
	for i, text := range texts {
		if document != nil {
			text, _ = s.namespaces.Qualify(text, texts[0]) // What Kettle fails on is empty, and so no XPath.
		}
		e, err := xpath.Parse(text)
		if err != nil {
			return paths, refuse(0, "the XPath %s cannot be given the prefixes of its namespaces", texts[i])
		}
		paths.fields = append(paths.fields, e)
	}
	paths.loop, _ = paths.fields[0].(*xpath.Path)
	paths.fields = paths.fields[1:]
	return paths, nil
}

func (s *Splitter) xmlRows(tree *xmlTree, closed *xpath.Node, paths xmlPaths) error {
	settings, evaluator := s.Layout.XML, xpath.Evaluator{Prefixes: s.namespaces.Prefixes}
	nodes := []*xpath.Node{closed}
	if settings.Prune != settings.Loop {
		nodes = evaluator.Select(paths.loop, tree.document)
	}
	// A field that starts above the loop's node is often the same for all, and costly to find among many siblings.
	earlier := make([]xmlValue, len(paths.fields))
	for _, node := range nodes {
		if s.isFull() || evaluator.Err != nil {
			break
		}
		size := 0
		for i, field := range paths.fields {
			if origin := xpath.Origin(field, node); origin != earlier[i].origin {
				earlier[i] = xmlValue{origin, s.xmlValue(&evaluator, i, field, node)}
			}
			s.row.Values[i], size = earlier[i].text, size+len(earlier[i].text)
		}
		if s.taken++; size > longestRow {
			evaluator.Err = fmt.Errorf("the row of <%s> is longer than %d MB", strings.TrimPrefix(localPath(node), "/"), longestRow>>20)
		} else if err := s.emit(); err != nil {
			return err
		}
	}
	if evaluator.Err != nil {
		return refuse(tree.tokens.line(), "%v", evaluator.Err)
	}
	return nil
}

// xmlValue is a field's text, and the node on which it depends.
type xmlValue struct {
	origin *xpath.Node
	text   []byte
}

func (s *Splitter) xmlValue(evaluator *xpath.Evaluator, index int, field xpath.Expr, node *xpath.Node) []byte {
	var text string
	var found bool
	if path, isPath := field.(*xpath.Path); isPath && s.Layout.Fields[index].AsMarkup {
		text, found = evaluator.Markup(path, node)
	} else {
		text, found = evaluator.Value(field, node)
	}
	if !found && s.Layout.XML.MissingIsNull {
		return nil
	}
	return append([]byte{}, text...)
}
