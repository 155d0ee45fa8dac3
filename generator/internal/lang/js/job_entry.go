package js

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Job is what the script of a job's entry sees of the run so far.
type Job struct {
	// AfterErrors is set where the previous entry has ended with errors.
	AfterErrors bool
	// ResultRows is the number of rows that it has left.
	ResultRows ir.Expr
}

// Evaluation is an entry's script as SQL, over the one row of its Stream.
type Evaluation struct {
	Stream ir.Stream
	// Succeeds is the truth of the script's last value. Fails is true if it throws, and Reason says why it may.
	Succeeds, Fails ir.Expr
	Reason          string
	Assigned        []Assigned
}

// jobObject tags what Kettle puts in the scope of an entry's script.
type jobObject string

const (
	parentJob      jobObject = "parent_job"
	previousResult jobObject = "previous_result"
	rowArray       jobObject = "rows"
	rowList        jobObject = "the list of result rows"

	lastValue = "last value"
)

// machineFacts depend on how and where Kettle has run.
var machineFacts = strings.Fields(`lines_input lines_output lines_updated lines_rejected lines_read lines_written files_retrieved
	exit_status nr is_windows _entry_`)

// Evaluate runs the Start script as that of a job's entry. The error is a gap.
func (s *Script) Evaluate(env Env, job Job) (e Evaluation, err error) {
	x := s.newRun(env, ir.Stream{Rows: ir.OneRow()})
	x.job = &job
	err = x.Run(func() {
		x.Set(global(lastValue), just(undefined))
		x.execute(s.start)
		x.Line = 0
		results := []symexec.Result{{Expr: x.truthy(x.Get(global(lastValue)))}}
		for _, a := range x.assigned {
			results = append(results, symexec.Result{Expr: x.assignedText(a.Name)})
		}
		p := x.Finish(x.input, results...)
		if ir.IsBool(p.Fails, true) {
			x.Must(diag.KettleFails.Gapf("its script always fails: %s", p.Reason))
		}
		e = Evaluation{Stream: p.Stream, Succeeds: p.Results[0], Fails: ir.Or(p.Fails, p.Unsure), Reason: strings.Trim(p.Reason+"; "+p.Doubt, "; "), Assigned: x.assigned}
		for i := range e.Assigned {
			e.Assigned[i].Text = p.Results[i+1]
		}
	})
	return e, err
}

// jobGlobal gives the value of one of Kettle's names in an entry's script.
func (x *run) jobGlobal(name string) (val, bool) {
	switch object := jobObject(name); {
	case object == parentJob, object == previousResult, object == rowArray:
		return just(object), true
	case name == "errors":
		return x.errorCount(), true
	case slices.Contains(machineFacts, name):
		x.Refuse("it reads %s, which only Kettle's own run can tell", name)
	}
	return val{}, false
}

func (x *run) errorCount() val {
	if x.job.AfterErrors {
		x.Refuse("it counts the errors of an entry that has failed")
	}
	return wholeOf(0)
}

func (x *run) jobMethod(object jobObject, name string, args []val) val {
	switch {
	case object == parentJob && name == "getVariable" && (len(args) == 1 || len(args) == 2):
		return x.jobVariable(x.fixedText(args[0], "the name of a variable"), args[1:])
	case object == parentJob && name == "setVariable" && len(args) == 2:
		x.setJobVariable(x.fixedText(args[0], "the name of a variable"), args[1])
		return just(undefined)
	case object == previousResult && name == "getNrErrors":
		return x.errorCount()
	case object == previousResult && name == "getRows":
		return just(rowList)
	case object == rowList && name == "size":
		return numberOf(x.job.ResultRows)
	case object == rowList && name == "isEmpty":
		return booleanOf(x.compare(ir.OpEq, x.job.ResultRows, whole(0)))
	}
	return val{}
}

// jobVariable fixes a parameter that it reads, since what the script makes of it may name a table or choose a branch.
func (x *run) jobVariable(name string, otherwise []val) val {
	own := x.Get(x.assignedCell(name))
	return x.Each(own, func(f form) val {
		if f.Tag != symexec.Unset {
			return symexec.Of(javaText, f.Expr)
		}
		template, isSet := x.env.Variable(name)
		if !isSet && len(otherwise) > 0 && !systemProperty.MatchString(name) {
			return x.Choose(x.Is(otherwise[0], null), func() val { return just(null) }, func() val { return symexec.Of(javaText, x.toText(otherwise[0])) })
		}
		if !isSet {
			template = ir.Template{{Variable: name, Unset: true}}
		}
		if slices.ContainsFunc(template, func(segment ir.Segment) bool { return segment.RunTime }) {
			return symexec.Of(javaText, x.Assume(template.Expr()))
		}
		fixed, err := template.Resolved()
		x.Must(err)
		return symexec.Of(javaText, ir.Text(fixed))
	})
}

func (x *run) setJobVariable(name string, v val) {
	if v.May(null) {
		x.Refuse("it may unset the variable %s", name)
	}
	if !slices.ContainsFunc(x.assigned, func(a Assigned) bool { return a.Name == name }) {
		x.assigned = append(x.assigned, Assigned{Name: name, Scope: "p"})
	}
	x.Set(x.assignedCell(name), textOf(x.toText(v)))
}
