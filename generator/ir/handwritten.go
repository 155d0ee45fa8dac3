package ir

// Handwritten is the rows of a query that the user owns, which is printed as it stands. Only an override makes one.
type Handwritten struct {
	// Path is that of the override's file.
	Path string
	// Pieces is the query's text. The name of Inputs[i] stands between Pieces[i] and Pieces[i+1].
	Pieces []string
	Inputs []*HandwrittenInput
	// Columns are those that the query gives, by their names.
	Columns []*Column
}

// HandwrittenInput is rows that a handwritten query reads, with the names that it knows their columns by.
type HandwrittenInput struct {
	Name    string
	Rows    Relation
	Columns []WrittenColumn
}

func (*Handwritten) isRelation() {}

func (h *Handwritten) inputs() []Relation {
	inputs := make([]Relation, len(h.Inputs))
	for i, input := range h.Inputs {
		inputs[i] = input.Rows
	}
	return inputs
}

func (h *Handwritten) used() []Expr {
	var used []Expr
	for _, input := range h.Inputs {
		for _, column := range input.Columns {
			used = append(used, column.Value)
		}
	}
	return used
}
