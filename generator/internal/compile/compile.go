// Package compile runs the phases in order: inputs in, files and findings out, in memory.
package compile

import (
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// The phases, in their order. Open has read the project before them, and the writer stores the files after them.
var (
	// translating turns the Kettle files into the IR.
	translating = []phase{
		findEntryPoints,
		onEstate((*estate.Translation).Describe),     // Ask the rules what each step reads and writes.
		onEstate((*estate.Translation).Order),        // Put the writers of a table before its readers.
		onEstate((*estate.Translation).Lower),        // Have the rules build the IR.
		onEstate((*estate.Translation).CorrectOrder), // Lower again, only if the descriptions gave a wrong order.
		inferTypes, // Lower again under assumed types, only if a step waits for one.
		onEstate((*estate.Translation).RefuseUnordered), // Disable what depends on an order that nothing gives.
		onEstate((*estate.Translation).LabelSkipped),    // Label the entries and the files that no run reaches.
		finishTables,
		summarize,
	}
	// generating turns the IR into the files of a dbt project.
	generating = []phase{
		markEjected,
		refuseUnknownFeeds,
		nameTables,
		planModels,
		printFiles,
		refuseTakenNames,
		applyVerdicts,
		report,
	}
)

// phase takes a compilation one stage further. An error ends the compilation.
type phase func(*compilation) error

// Assume gives what is taken to hold of a table that nothing describes, or nil.
type Assume func(*link.Table) *catalog.Assumption

// compilation is what the phases hand to each other.
type compilation struct {
	*Source
	*Result
	translation *estate.Translation
	// assume gives what is taken to hold of a table. infers is set where the compilation is to find that out itself.
	assume Assume
	infers bool
	// nextRecord is what the next generation must know of this one.
	nextRecord project.Record
}

func (c *compilation) run(phases []phase) (*Result, error) {
	for _, next := range phases {
		if err := next(c); err != nil {
			return nil, err
		}
	}
	return c.Result, nil
}

// Run compiles a project. It reads the Kettle files and the DDL, and writes nothing.
func Run(input Input) (*Result, error) {
	source, err := Open(input)
	if err != nil {
		return nil, err
	}
	closeSource := sync.OnceFunc(source.Close)
	defer closeSource()
	c := &compilation{Source: source, Result: &Result{}, infers: !input.EntriesOnly}
	if _, err := c.run(translating); err != nil {
		return nil, err
	}
	go closeSource() // The packs end while the models are planned.
	return c.run(generating)
}

// Lower only translates the estate, so the result has no plan, tables or files.
// It infers no types, and assume may be nil.
func (s *Source) Lower(assume Assume) (*Result, error) {
	c := &compilation{Source: s, Result: &Result{}, assume: assume}
	return c.run(translating)
}
