package tables

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var insertUpdate = rules.Rule{
	Types: []string{"InsertUpdate"}, Title: "Insert / update", Family: family,
	Doc: "Every comparator, repeated and null keys, insert-only columns and serial keys. With comparators other than equality, " +
		"a batch in which one row would find what another has just written fails the build.",
	Describe: describeInsertUpdate,
}

func describeInsertUpdate(step *rules.Step) (rules.Lowering, error) {
	address, err := load.Written(step, "lookup/")
	if err != nil {
		return nil, err
	}
	terms, err := load.ReadTerms(step, true)
	if err != nil {
		return nil, err
	}
	mappings := readValues(step)
	if len(mappings) == 0 {
		return nil, diag.KettleFails.Gapf("it lists no column to write")
	}
	if step.Settings.Flag("update_bypassed") {
		for i := range mappings {
			mappings[i].InsertOnly = true
		}
	}
	transactional := inTransaction(step)
	return func(flow *rules.Flow) error {
		c := change{Table: address.Open(flow), terms: terms, mappings: mappings}
		// A key that the table refuses is not stored either, so its row is sure to be inserted.
		alwaysWritten := slices.DeleteFunc(slices.Clone(mappings), func(m load.Mapping) bool { return m.InsertOnly && !c.writesKey(m) })
		input, err := c.WithoutRefused(alwaysWritten, "ISU001", transactional)
		if err != nil {
			return err
		}
		flow.Emit(input)
		if c.foldsByKey() && c.insertsFindThemselves() {
			return merge{change: c, onMiss: insertMiss}.write(input)
		}
		return c.upsertIndependently(input)
	}, nil
}

// insertsFindThemselves reports whether a row that is inserted is then found by its own conditions.
func (c change) insertsFindThemselves() bool {
	return load.All(c.terms, func(term load.Term) bool {
		m, written := c.mappings.For(term.Column)
		if term.IsEquality() {
			return written && strings.EqualFold(m.Field, term.Fields[0])
		}
		column, _ := c.Version.Schema.Column(term.Column)
		return !written && !c.IsSerial(column) && (column.Default == nil) == (term.Op == ir.OpIsNull)
	})
}

// upsertIndependently updates and inserts for conditions of any kind, as long as no row finds what another has written.
func (c change) upsertIndependently(input ir.Stream) error {
	batch, err := c.positioned(input)
	if err != nil {
		return err
	}
	stored, err := c.updateEach(c.stored(), batch, updateOptions{comparesFirst: true, needsFound: true})
	if err != nil {
		return err
	}
	misses := batch.rows.Where(ir.Not(c.finds(batch.conditions)))
	assignments, err := c.AssignAll(misses, c.mappings)
	if err != nil {
		return err
	}
	inserted, err := c.Insert(misses, load.Cells(assignments))
	if err != nil {
		return err
	}
	if inserted, err = c.refuseFoundAgain(inserted, batch); err != nil {
		return err
	}
	inserted = c.RefuseDuplicates(inserted, ir.Bool(true), c.fixedKeysAtRisk(misses, assignments))
	c.Write(ir.Upsert, table.Union(stored.Named("updated"), inserted.Named("inserted")))
	return nil
}

func (c change) refuseFoundAgain(inserted ir.Stream, batch positioned) (ir.Stream, error) {
	for _, name := range batch.conditions.Columns() {
		if inserted.Index(name) < 0 {
			column, err := c.Column(name)
			if err != nil {
				return inserted, err
			}
			inserted = inserted.Add(name, ir.Value{Expr: ir.Null(column.Type)})
		}
	}
	later := batch.aliased("later")
	findsIt := ir.And(later.conditions.HoldFor(inserted), ir.Compare(ir.OpGt, later.position, batch.position))
	inserted, foundAgain := inserted.Compute("is_found_again", load.Exists(later.rows.Where(findsIt)))
	return load.Refuse(inserted, foundAgain, c.Name.Name+": a row of the batch finds one that the same batch inserts"), nil
}
