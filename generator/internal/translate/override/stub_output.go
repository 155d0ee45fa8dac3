package override

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// outputStub starts the override of a step's rows, or of its check.
func (s Step) outputStub(around Surroundings) Stub {
	var h header
	input, known := s.mainInput()
	main, others := s.hops()
	outputs := s.addedFields()
	if len(s.Result.Outputs) > 0 {
		outputs = s.Result.Outputs[0].Stream.Fields
	} else if len(main) > 0 {
		h.Columns = []column{{name: everyField}}
	} else if len(outputs) == 0 {
		outputs = s.guessedFields(around)
	}
	// sources holds the input's field behind each output that is one, perhaps under another name.
	sources := map[string]string{}
	for _, field := range input.Fields {
		sources[field.Name] = field.Name
	}
	for _, field := range outputs {
		listed := column{name: field.Name}
		if sources[field.Name] = ""; slices.Contains(input.Columns(), field.Column) {
			sources[field.Name] = input.Fields[slices.Index(input.Columns(), field.Column)].Name
		}
		if sources[field.Name] != field.Name {
			listed.storage = nameable(field.Column.Type)
		}
		h.Columns = append(h.Columns, listed)
	}
	if s.Declared.Guards {
		h.Fails = "the step " + s.Node.Name + " stops the run"
	} else if len(Targets(s.File, s.Node)) > 0 {
		h.Route = "next_step"
		h.Columns = append(h.Columns, column{h.Route, ir.Varchar.Type()})
	}
	var items []item
	for _, listed := range (&Override{header: h}).expandedColumns(input) {
		items = append(items, item{listed.name, sources[listed.name], listed.storage})
	}
	list := selected(items, input)
	if len(main) > 0 && h.Fails == "" {
		h.Order = []string{positionColumn}
	}
	if len(main) > 0 && !known {
		list = append([]string{"*"}, list...)
	} else if list = append(list, h.Order...); len(list) == 0 {
		list = []string{"1 as one"}
	}
	return s.stub(h, selectOf(list, s.from(), others, len(main) == 0), "", &ir.Schema{})
}

// addedFields lists the fields that a step's settings say it adds.
func (s Step) addedFields() (fields []ir.Field) {
	settings := s.Node.Element
	key := cmp.Or(settings.Value("fields/return/rename"), settings.Value("fields/return/name"))
	if settings.Flag("return_keys") {
		key = settings.Value("return_field")
	}
	if key != "" {
		fields = append(fields, ir.Field{Name: key, Column: &ir.Column{Type: ir.BigInt.Type()}})
	}
	if len(s.Declared.Writes) == 0 {
		for _, declared := range DeclaredFields(s.Node) {
			fields = append(fields, declared.Field)
		}
	}
	return fields
}

// guessedFields is for a source whose settings list no fields. Its query may name them, and else they are taken to be
// the columns of a table that its file writes.
func (s Step) guessedFields(around Surroundings) (fields []ir.Field) {
	var names []string
	if connection := s.File.Connection(s.Node.Element.Value("connection")); connection != nil {
		names = sql.ResultNames(s.Node.Element.Value("sql"), connection.Dialect)
	}
	var columns []ir.TableColumn
	for _, other := range around.Steps {
		for _, version := range other.Writes {
			if other.File == s.File && len(columns) == 0 {
				columns = version.Schema.Columns
			}
		}
	}
	if len(names) == 0 {
		for _, stored := range columns {
			names = append(names, stored.Name)
		}
	}
	if len(names) == 0 {
		names = []string{"value"}
	}
	for _, name := range names {
		field := ir.Field{Name: name, Column: &ir.Column{}}
		if i := slices.IndexFunc(columns, func(stored ir.TableColumn) bool { return strings.EqualFold(stored.Name, name) }); i >= 0 {
			field.Column = &ir.Column{Type: columns[i].Type}
		}
		fields = append(fields, field)
	}
	return fields
}
