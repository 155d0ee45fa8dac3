package tables

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var update = rules.Rule{
	Types: []string{"Update"}, Title: "Update", Family: family,
	Doc: "Every comparator, skipping the lookup, ignoring a missing key with its flag, and the error hop. Where an update changes " +
		"a column that the conditions test, a stored row is followed through three updates in a batch; more fail the build.",
	Describe: describeUpdate,
}

type updater struct {
	load.Address
	terms                      []load.Term
	mappings                   load.Mappings
	skipsLookup, ignoresMisses bool
	inTransaction              bool
	flagField                  string
}

func describeUpdate(step *rules.Step) (rules.Lowering, error) {
	declare := load.Written
	if len(readValues(step)) == 0 {
		declare = load.Read
	}
	address, err := declare(step, "lookup/")
	if err != nil {
		return nil, err
	}
	settings := step.Settings
	settings.Ignore("use_batch")
	u := updater{
		Address: address, mappings: readValues(step), inTransaction: inTransaction(step),
		skipsLookup: settings.Flag("skip_lookup"), ignoresMisses: settings.Flag("error_ignored"), flagField: settings.Text("ignore_flag_field"),
	}
	// PostgreSQL lets the lookup select no column, and Kettle then finds nothing to change.
	if len(u.mappings) == 0 && (u.skipsLookup || u.Connection.Dialect != ir.PostgreSQL) {
		return nil, diag.KettleFails.Gapf("it lists no column to write")
	}
	for i := range u.mappings {
		u.mappings[i].InsertOnly = false
	}
	u.terms, err = load.ReadTerms(step, true)
	return u.lower, err
}

func (u updater) lower(flow *rules.Flow) error {
	c := change{Table: u.Open(flow), terms: u.terms, mappings: u.mappings}
	needsKey := !u.skipsLookup && !u.ignoresMisses
	failsInMerge := needsKey && !flow.HasErrorHop && c.foldsByKey() && len(u.mappings) > 0
	needsFound := needsKey && !failsInMerge || u.ignoresMisses && !u.skipsLookup && u.flagField != ""
	passed, found, err := u.passed(c, needsFound, needsKey && !failsInMerge)
	if err != nil {
		return err
	}
	if u.flagField == "" {
		flow.Emit(passed)
	} else {
		flow.Emit(passed.Add(u.flagField, ir.Value{Expr: found, Kind: ir.KindBoolean}))
	}
	if len(u.mappings) == 0 {
		return nil
	}
	if !flow.HasErrorHop {
		passed = flow.Input
	}
	if c.foldsByKey() {
		m := merge{change: c, onMiss: skipMiss, writesAlways: u.skipsLookup}
		if failsInMerge {
			m.onMiss = failOnMiss
		}
		return m.write(passed)
	}
	batch, err := c.positioned(passed)
	if err != nil {
		return err
	}
	rows, err := c.updateEach(c.stored(), batch, updateOptions{comparesFirst: !u.skipsLookup, needsFound: needsFound && c.advancing(flow.Input) < 0})
	if err == nil {
		c.Write(ir.Update, c.RefuseRepeatedKeys(rows, c.mappings.Columns()))
	}
	return err
}

// passed returns the rows that the step passes on, and whether each found a stored row.
func (u updater) passed(c change, needsFound, rejectsMisses bool) (ir.Stream, ir.Expr, error) {
	flow := c.Flow
	rows, found := flow.Input, ir.Expr(ir.Bool(true))
	var failures []rules.Failure
	if needsFound {
		sought, conditions, err := c.Conditions(rows, u.terms)
		if err != nil {
			return rows, nil, err
		}
		rows, found = sought.Compute("is_found", ir.And(c.finds(conditions), c.beatsEarlierRows(sought, conditions)))
		rows = rows.Named("looked up")
	}
	if rejectsMisses {
		failures = append(failures, rules.Failure{
			When: ir.Not(found), Message: u.Name.Name + " has no row to update for a key", Field: keyFields(u.terms), Code: "UPD001",
		})
	}
	if flow.HasErrorHop && (!u.inTransaction || u.Connection.Dialect != ir.PostgreSQL) {
		assignments, err := c.AssignAll(rows, u.mappings)
		if err != nil {
			return rows, nil, err
		}
		var refused ir.Expr
		if rows, refused, err = c.Refuses(rows, assignments); err != nil {
			return rows, nil, err
		}
		if !needsFound && !ir.IsBool(refused, false) {
			return rows, nil, diag.Construct.Gapf("it has an error hop for values that the table refuses, and does not need its keys to be found")
		}
		failures = append(failures, rules.Failure{When: ir.And(found, refused), Code: "UPD001"})
	}
	return flow.Check(rows, failures...), found, nil
}

// advancing gives the index of the term of an update that, for equal keys, takes only a value beyond the stored one, or -1.
func (c change) advancing(rows ir.Stream) int {
	i := slices.IndexFunc(c.terms, c.moves)
	if i < 0 {
		return -1
	}
	m, _ := c.mappings.For(c.terms[i].Column)
	assignment, err := c.Assign(rows, m)
	others := change{terms: slices.Delete(slices.Clone(c.terms), i, i+1), mappings: c.mappings}
	if err != nil || !advances(c.terms[i], m, assignment) || !others.foldsByKey() {
		return -1
	}
	return i
}

// beatsEarlierRows holds for a row of such an update unless an earlier one of its key has already moved the value past it.
func (c change) beatsEarlierRows(rows ir.Stream, conditions load.Conditions) ir.Expr {
	i := c.advancing(rows)
	if i < 0 || len(rows.OrderKeys()) == 0 {
		return ir.Bool(true)
	}
	moving, key := conditions[i], slices.Delete(slices.Clone(conditions), i, i+1).Sought()
	best := &ir.Window{
		Func: "min", Args: ir.AsExprs(moving.Sought), Partition: ir.AsExprs(key), Order: c.Flow.OrderOf(rows),
		Frame: &ir.Frame{From: ir.FirstRow, To: -1}, Type: moving.Sought[0].Type.Nullable(),
	}
	if moving.Op == ir.OpLt || moving.Op == ir.OpLe {
		best.Func = "max"
	}
	return ir.Coalesce(ir.Compare(moving.Op, best, moving.Sought[0]), ir.Bool(true))
}

// keyFields spells a step's parameters as Kettle does for the error hop.
func keyFields(terms []load.Term) string {
	var names []string
	for _, term := range terms {
		names = slices.Concat(names, term.Fields)
		if term.Op == ir.OpSame {
			names = append(names, term.Fields[0]+"_1")
		}
	}
	return strings.Join(names, ", ")
}
