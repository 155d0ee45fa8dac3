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

	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lower"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Step is a step as one run of it was translated.
type Step struct{ lower.Trace }

// Input gives the fields of the step's first hop, and false where a gap hides them or it has none.
func (s Step) Input() (ir.Stream, bool) {
	if len(s.From) == 0 || s.From[0].Rows == nil {
		return ir.Stream{}, false
	}
	_, hidden := s.From[0].Rows.Rows.(*ir.Gap)
	return *s.From[0].Rows, !hidden
}

// Stub is a new override's path in the project, and its text.
type Stub struct{ Path, Text string }

// Stubs starts the overrides of a step: one for each table that it writes, or else one for its rows.
// writes names tables that the step writes and that its settings do not tell.
func Stubs(step Step, writes []string) ([]Stub, error) {
	if _, calls := step.Node.Reference(); calls {
		return nil, errors.New("it runs another file: override the steps of that file")
	}
	if beyond := Beyond(step.Declared); beyond != "" {
		return nil, fmt.Errorf("it %s, which an override cannot: eject the tables that depend on it", beyond)
	}
	if len(writes) == 0 {
		for _, name := range step.Declared.Writes {
			writes = append(writes, name.String())
		}
	}
	if len(writes) == 0 && (len(step.Declared.WritesAny) > 0 || step.File.Kind == kettle.Job) {
		return nil, errors.New("say which table it writes, with --writes connection.table")
	}
	if len(writes) == 0 {
		return []Stub{step.stub(step.outputHeader(), "")}, nil
	}
	var stubs []Stub
	for _, spelled := range slices.Compact(slices.Sorted(slices.Values(writes))) {
		name, ok := tableName(spelled)
		if !ok {
			return nil, fmt.Errorf("%q is not connection.table or connection.schema.table", spelled)
		}
		stubs = append(stubs, step.stub(step.writeHeader(name), "__"+naming.ASCII(name.Schema+" "+name.Name)))
	}
	return stubs, nil
}

func (s Step) outputHeader() header {
	var h header
	if s.Declared.Guards {
		h.Fails = "the step " + s.Node.Name + " stops the run"
	}
	input, _ := s.Input()
	var outputs []ir.Field
	for _, declared := range DeclaredFields(s.Node) {
		outputs = append(outputs, declared.Field)
	}
	if len(s.Result.Outputs) > 0 {
		outputs = s.Result.Outputs[0].Stream.Fields
	} else if len(s.From) == 1 {
		h.Columns = []column{{name: everyField}}
	} else {
		outputs = slices.Concat(input.Fields, outputs)
	}
	for _, field := range outputs {
		listed := column{name: field.Name}
		if !slices.Contains(input.Columns(), field.Column) {
			listed.storage = field.Column.Type
		}
		h.Columns = append(h.Columns, listed)
	}
	if len(s.From) == 1 && h.Fails == "" {
		h.Order = []string{positionColumn}
	}
	if len(Targets(s.File, s.Node)) > 0 {
		h.Route = "next_step"
		h.Columns = append(h.Columns, column{h.Route, ir.Varchar.Type()})
	}
	return h
}

func (s Step) writeHeader(name ir.TableName) header {
	h := header{Writes: name.String(), Effect: string(ir.Replace)}
	for _, version := range s.Writes {
		if strings.EqualFold(version.Table.Name.Name, name.Name) {
			h.Columns = tableColumns(version.Schema)
			if version.Write.Effect == ir.Append {
				h.Effect = string(ir.Append)
			}
		}
	}
	return h
}

func (s Step) stub(h header, suffix string) Stub {
	h.Version, h.Package, h.File, h.Step, h.Checksum = formatVersion, s.Origin.Package, s.File.ID, s.Node.Name, s.Node.Checksum()
	var out strings.Builder
	out.WriteString(headerStart + "\n")
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(h) // Texts and numbers always encode.
	out.WriteString(headerEnd + "\n\n" + unfinished + ": write the step's SQL, correct the columns above, and delete this line.\n")
	out.WriteString(s.query(h) + "\n" + quote(s.Node) + s.hints(h))
	file := strings.TrimSuffix(s.File.ID, path.Ext(s.File.ID))
	return Stub{path.Join(Folder, naming.Identifier(h.Package), naming.ASCII(file)+"__"+naming.ASCII(h.Step)+suffix+".sql"), out.String()}
}

func (s Step) holeFor(arrival lower.Arrival) string {
	switch name := arrival.Step.Step; {
	case len(s.From) == 1:
		return "{{ input }}"
	case strings.Contains(name, "'"):
		return `{{ input("` + name + `") }}`
	default:
		return "{{ input('" + name + "') }}"
	}
}

func (s Step) query(h header) string {
	input, known := s.Input()
	var items []string
	if !known && len(s.From) > 0 {
		items, h.Order = []string{"*"}, nil
	}
	names := naming.Taken{}
	for _, listed := range (&Override{header: h}).expandedColumns(input) {
		switch name := sqlgen.Quote(names.Claim(sqlName(listed.name))); {
		case listed.storage.Known():
			items = append(items, fmt.Sprintf("cast(null as %s) as %s", listed.storage, name))
		case input.Index(listed.name) < 0:
			items = append(items, "null as "+name)
		default:
			items = append(items, name)
		}
	}
	if items = append(items, h.Order...); len(items) == 0 {
		items = []string{"*"}
	}
	text := "select\n    " + strings.Join(items, ",\n    ") + "\n"
	if len(s.From) > 0 {
		text += "from " + s.holeFor(s.From[0]) + "\n"
	}
	return text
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
			fmt.Fprintf(&out, "  %s %s\n", sqlgen.Quote(names.Claim(sqlName(field.Name))), field.Column.Type)
		}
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
