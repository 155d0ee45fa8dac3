package values

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var systemInfo = rules.Rule{
	Types: []string{"SystemInfo"}, Title: "Get system info", Family: family,
	Doc: "The clock, the starts and ends of days, weeks, months, quarters and years, the transformation's name, and " +
		"[command-line arguments](jobs.md#command-line-arguments). Facts about the machine or the log tables are a gap for the tables that they would reach.",
	Describe: describeSystemInfo,
}

var runClock = diag.Define(diag.Code{
	ID: "K105", Title: "the clock is the start of the dbt run",
	Doc:     "Kettle reads the clock as each transformation starts, or for each row. Every model of one dbt run sees the moment at which that run started.",
	Example: "`system date (variable)` becomes `kettle_now()`.",
})

func describeSystemInfo(step *rules.Step) (rules.Lowering, error) {
	step.Declared.IsSource = len(step.From) == 0
	var names []string
	var facts []ir.Value
	for _, line := range step.Settings.All("fields/field") {
		name, fact := line.Text("name"), strings.ToLower(line.Text("type"))
		number, isArgument := strings.CutPrefix(fact, "command line argument ")
		if !isArgument {
			names, facts = append(names, name), append(facts, systemFact(step, fact))
			continue
		}
		given, err := argument(step, number)
		if err != nil {
			return nil, err
		}
		names, facts = append(names, name), append(facts, given)
	}
	return func(flow *rules.Flow) error {
		stream := flow.Input
		if len(flow.From) == 0 {
			stream = ir.Stream{Rows: ir.OneRow()}
		}
		for i, name := range names {
			stream = stream.Add(name, facts[i])
		}
		flow.Emit(stream)
		return nil
	}, nil
}

var (
	dayFact    = regexp.MustCompile(`^(yesterday|today|tomorrow) (start|end)$`)
	periodFact = regexp.MustCompile(`^(last|prev|this|next) (week|month|quarter|year) (start|end|open end)( us)?$`)
	offsets    = map[string]int64{"yesterday": -1, "last": -1, "prev": -1, "tomorrow": 1, "next": 1}
)

func systemFact(step *rules.Step, fact string) ir.Value {
	switch fact {
	case "system date (fixed)", "system date (variable)":
		step.Note(runClock, "")
		return ir.Value{Expr: step.Values.Now(), Kind: ir.KindDate}
	case "copy of step":
		return ir.Value{Expr: ir.Whole(0), Kind: ir.KindInteger}
	case "transformation name":
		if name, err := step.Variables.Expand("${Internal.Transformation.Name}"); err == nil {
			return value.String(ir.Text(name))
		}
	}
	if match := dayFact.FindStringSubmatch(fact); match != nil {
		return periodEdge(step, "day", offsets[match[1]], match[2], false)
	}
	match := periodFact.FindStringSubmatch(fact)
	if match == nil {
		return unavailable(kindOfFact(fact), diag.Construct.Gapf("a warehouse has no %q", fact))
	}
	fromSunday := match[4] != "" || match[3] == "open end"
	if match[2] == "week" && !fromSunday {
		weeks, err := step.Values.Weeks()
		if err != nil {
			return unavailable(ir.KindDate, diag.AsGap(err))
		}
		fromSunday = weeks == value.SundayWeeks
	}
	return periodEdge(step, match[2], offsets[match[1]], match[3], fromSunday)
}

func unavailable(kind ir.Kind, gap *diag.Gap) ir.Value {
	return ir.Value{Expr: &ir.Unavailable{Type: value.Storage(kind), Gap: gap}, Kind: kind}
}

var (
	dateFacts    = regexp.MustCompile(`date`)
	booleanFacts = regexp.MustCompile(`result result|is stopped`)
	integerFacts = regexp.MustCompile(`batch id|pid|jvm|processors|size$|status|\bnr\b`)
)

func kindOfFact(fact string) ir.Kind {
	switch {
	case integerFacts.MatchString(fact):
		return ir.KindInteger
	case dateFacts.MatchString(fact):
		return ir.KindDate
	case booleanFacts.MatchString(fact):
		return ir.KindBoolean
	}
	return ir.KindString
}

// periodSteps gives each period as a number of the units that value.AddToDate knows.
var periodSteps = map[string]struct {
	count int64
	unit  string
}{"day": {1, "day"}, "week": {7, "day"}, "month": {1, "month"}, "quarter": {3, "month"}, "year": {1, "year"}}

// periodEdge gives the first or the last millisecond of a period near the present one. An open end is a day earlier.
func periodEdge(step *rules.Step, period string, offset int64, edge string, fromSunday bool) ir.Value {
	step.Note(runClock, "")
	if edge != "start" {
		offset++
	}
	now, amount := step.Values.Now(), offset*periodSteps[period].count
	if fromSunday {
		now, amount = moved(now, 1, "day"), amount-1
	}
	if edge == "open end" {
		amount--
	}
	moment := moved(ir.Func("date_trunc", ir.Timestamp.Type(), ir.Text(period), now), amount, periodSteps[period].unit)
	if edge != "start" {
		moment = moved(moment, -1, "millisecond")
	}
	return ir.Value{Expr: moment, Kind: ir.KindDate}
}

func moved(moment ir.Expr, amount int64, unit string) ir.Expr {
	if amount == 0 {
		return moment
	}
	return value.AddToDate(moment, ir.Whole(amount), unit)
}
