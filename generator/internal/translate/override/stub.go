package override

import (
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Step is a step as one run of it was translated.
type Step struct{ lower.Trace }

// Input gives the fields of the step's first hop, and false where a gap hides them or it has none.
func (s Step) Input() (ir.Stream, bool) {
	if len(s.From) == 0 {
		return ir.Stream{}, false
	}
	return fieldsOf(s.From[0])
}

// Surroundings is what a stub needs to know besides its step.
type Surroundings struct {
	Steps []Step
	// Existing are the step's overrides so far.
	Existing Set
	// Schema describes a table.
	Schema func(ir.TableName) *ir.Schema
}

// Stub is a new override: its SQL, and its unit tests.
type Stub struct{ SQL, Tests File }

// File is a path in the project, and a text.
type File struct{ Path, Text string }

// Stubs starts the overrides of a step: one for each table that it writes, and one for its rows unless it only passes
// them on. writes names tables that the step writes and that its settings do not tell.
func Stubs(step Step, writes []string, around Surroundings) ([]Stub, error) {
	if _, calls := step.Node.Reference(); calls {
		return nil, errors.New("it runs another file: override the steps of that file")
	}
	if beyond := Beyond(step.Declared); beyond != "" {
		return nil, fmt.Errorf("it %s, which an override cannot: eject the tables that depend on it", beyond)
	}
	var names []ir.TableName
	for _, spelled := range writes {
		name, ok := tableName(spelled)
		if !ok {
			return nil, fmt.Errorf("%q is not connection.table or connection.schema.table", spelled)
		}
		names = append(names, name)
	}
	isFirst := len(around.Existing) == 0
	if isFirst {
		names = append(names, step.Declared.Writes...)
	}
	if len(names) == 0 && (len(step.Declared.WritesAny) > 0 || step.File.Kind == kettle.Job) {
		return nil, errors.New("say which table it writes, with --writes connection.table")
	}
	var stubs []Stub
	for _, name := range names {
		stub := step.writeStub(name, step.schemaOf(name, around))
		if !slices.ContainsFunc(stubs, func(other Stub) bool { return other.SQL.Path == stub.SQL.Path }) {
			stubs = append(stubs, stub)
		}
	}
	if len(names) == 0 || isFirst && step.To > 0 && len(step.addedFields()) > 0 {
		stubs = append(stubs, step.outputStub(around))
	}
	return stubs, nil
}

// schemaOf prefers the table as the step finds it, which a script may have made.
func (s Step) schemaOf(name ir.TableName, around Surroundings) *ir.Schema {
	for _, version := range s.Writes {
		if own := version.Table.Name; own == name && (version.Schema.Closed || name.Connection == ir.FileConnection) {
			return version.Schema
		}
	}
	return around.Schema(name)
}

// stub spells an override. Stored describes the table that it writes, if any.
func (s Step) stub(h header, query, suffix string, stored *ir.Schema) Stub {
	h.Version, h.Package, h.File, h.Step, h.Checksum = formatVersion, s.Origin.Package, s.File.ID, s.Node.Name, s.Node.Checksum()
	var out strings.Builder
	out.WriteString(headerStart + "\n")
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(h) // Texts and numbers always encode.
	out.WriteString(headerEnd + "\n\n" + unfinished + ": write the step's SQL, correct the columns above, and delete this line.\n")
	out.WriteString(query + "\n" + quote(s.Node) + s.hints(h))
	file := strings.TrimSuffix(s.File.ID, path.Ext(s.File.ID))
	name := path.Join(Folder, naming.Identifier(h.Package), naming.ASCII(file)+"__"+naming.ASCII(h.Step)+suffix+".sql")
	return Stub{File{name, out.String()}, s.testsStub(name, h, query, stored)}
}

func (s Step) holeFor(arrival lower.Arrival) string {
	if len(s.From) == 1 {
		return "{{ input }}"
	}
	return named(arrival)
}

var meanings = map[ir.Effect]string{
	ir.Replace: "the rows that take the place of all stored ones", ir.Append: "the rows to add", rewrite: "all that the table holds after the step",
	ir.Upsert: "the rows to update by their key, or else to add", ir.Update: "the rows to update by their key", ir.Delete: "the keys of the rows to delete",
}

// hints lists the inputs' fields and the steps to route to.
func (s Step) hints(h header) string {
	var out strings.Builder
	for _, arrival := range s.From {
		fmt.Fprintf(&out, "\n%s has the rows of %q:\n", s.holeFor(arrival), arrival.Step.Step)
		if arrival.Rows == nil || len(arrival.Rows.Fields) == 0 {
			out.WriteString("  no fields are known\n")
			continue
		}
		names := naming.Taken{}
		for _, field := range arrival.Rows.Fields {
			fmt.Fprintf(&out, "  %s %s\n", naming.Quote(names.Claim(sqlName(field.Name))), field.Column.Type)
		}
	}
	if h.Writes != "" {
		fmt.Fprintf(&out, "\nThe query gives %s.\n", meanings[h.Effect])
	}
	if h.Route != "" {
		fmt.Fprintf(&out, "\n%s sends a row to one of %q.\n", h.Route, Targets(s.File, s.Node))
	}
	return commented(out.String())
}

func quote(node *kettle.Node) string {
	return quotation + ", as of the checksum. Nothing from here on is read.\n" + commented(node.Outline())
}

func commented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.TrimRight("-- "+line, " \n") + "\n")
	}
	return out.String()
}

var checksumLine = regexp.MustCompile(`(?m)^checksum:.*\n`)

// Accepted gives the override's text with the checksum and the settings of the step as it is now.
func (o *Override) Accepted(dir string, step Step) (string, error) {
	text, err := readText(os.DirFS(dir), o.Path)
	if err != nil {
		return "", err
	}
	text, _, _ = strings.Cut(text, "\n"+quotation)
	end := headerComment.FindStringSubmatchIndex(text)[3]
	start, stop := end, end
	if span := checksumLine.FindStringIndex(text[:end]); span != nil {
		start, stop = span[0], span[1]
	}
	return fmt.Sprintf("%schecksum: %q\n%s\n%s%s", text[:start], step.Node.Checksum(), text[stop:], quote(step.Node), step.hints(o.header)), nil
}
