package dimensions

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var dimensionLookup = rules.Rule{
	Types: []string{"DimensionLookup"}, Title: "Dimension lookup/update", Family: family,
	Doc: "Both modes: versions, Update and Punch through fields, audit dates and the last-version flag, stream dates, several " +
		"changes in a batch, the unknown row and Kettle's key numbering. A batch that changes a member and then goes back in time " +
		"for it fails the build, as does a new version where no version column is named. Starting versions at the start of the transformation's date range is a gap.",
	Describe: describeDimension,
}

// role is what an updating step does with a column.
type role string

const (
	newVersion   role = "Insert"
	overwrite    role = "Update"
	punchThrough role = "Punch through"
	touchedAt    role = "DateInsertedOrUpdated"
	insertedAt   role = "DateInserted"
	updatedAt    role = "DateUpdated"
	lastVersion  role = "LastVersion"
)

// roleSpellings also has the English labels that old files hold in place of codes.
var roleSpellings = map[string]role{
	"update": overwrite, "punch through": punchThrough, "y": punchThrough,
	"dateinsertedorupdated": touchedAt, "dateinserted": insertedAt, "dateupdated": updatedAt, "lastversion": lastVersion,
	"date of last insert or update (without stream field as source)": touchedAt,
	"date of last insert (without stream field as source)":           insertedAt,
	"date of last update (without stream field as source)":           updatedAt,
	"last version (without stream field as source)":                  lastVersion,
}

// start says when a version begins.
type start string

const (
	atChange     start = "none"
	atSystemDate start = "sysdate"
	atNull       start = "null"
	atField      start = "column_value"
)

type attribute struct {
	load.Mapping
	role role
}

type dimension struct {
	load.Address
	key     technicalKey
	keyName string
	terms   []load.Term
	natural load.Mappings
	// attributes come from fields, and the step fills the audits itself.
	attributes, audits []attribute

	version, from, to string
	dateField         string
	earliest, latest  *ir.Literal
	start             start
	startField        string
	cached, preloaded bool
}

func describeDimension(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("commit", "useBatch")
	updates, declare := settings.Flag("update"), load.Read
	d := readDimension(settings, updates)
	if updates && (d.version != "" || len(d.with(overwrite, punchThrough)) > 0) {
		declare = load.Written
	}
	address, err := declare(step, "")
	if err != nil {
		return nil, err
	}
	d.Address = address
	if d.key, err = readTechnicalKey(step, address.Connection.Dialect); err != nil {
		return nil, err
	}
	d.keyName = cmp.Or(settings.Text("fields/return/rename"), d.key.column)
	if d.terms, d.natural, err = naturalKey(step, ir.OpEq); err != nil {
		return nil, err
	}
	if !updates {
		step.Declared.AllowsCopies = true
		if d.preloaded && len(d.terms) > 1 && len(d.attributes) > 0 {
			return nil, diag.Construct.Gapf("it preloads its cache and has several keys, with which Kettle returns the wrong columns")
		}
		return d.lookUp, nil
	}
	switch {
	case d.version == "":
	case d.start == "trans_start":
		return nil, diag.Construct.Gapf("its versions begin at the start of the transformation's date range, which a log table decides")
	case d.key.method == tableMax && settings.Text("sequence") != "" && hasSequences(address.Connection.Dialect):
		return nil, diag.Construct.Gapf("it numbers new members from the table and new versions from a sequence")
	}
	d.key.declareSequence(step, address)
	return d.update, nil
}

func readDimension(settings rules.Settings, updates bool) dimension {
	const firstYear, lastYear = 1900, 2199
	d := dimension{
		version: settings.Text("fields/return/version"), from: settings.Text("fields/date/from"), to: settings.Text("fields/date/to"),
		dateField: settings.Text("fields/date/name"), startField: settings.Text("start_date_field_name"), start: atChange,
		earliest: ir.Moment(newYear(settings.Int("min_year", firstYear))),
		latest:   ir.Moment(newYear(settings.Int("max_year", lastYear) + 1).Add(-time.Millisecond)),
		cached:   settings.Int("cache_size", -1) >= 0, preloaded: settings.Flag("preload_cache") && !updates,
	}
	alternative := start(strings.ToLower(settings.Text("start_date_alternative")))
	if settings.Flag("use_start_date_alternative") && slices.Contains([]start{atSystemDate, atNull, atField, "trans_start"}, alternative) {
		d.start = alternative
	}
	for _, field := range settings.All("fields/field") {
		a := attribute{Mapping: load.Mapping{Field: field.Text("name"), Column: field.Text("lookup")}}
		a.role = cmp.Or(roleSpellings[strings.ToLower(field.Text("update"))], newVersion)
		if !updates || a.role == newVersion || a.role == overwrite || a.role == punchThrough {
			d.attributes = append(d.attributes, a)
		} else {
			d.audits = append(d.audits, a)
		}
	}
	return d
}

func newYear(year int) time.Time { return time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC) }

// with lists the attributes that have one of the roles.
func (d dimension) with(roles ...role) load.Mappings {
	var mappings load.Mappings
	for _, a := range d.attributes {
		if slices.Contains(roles, a.role) {
			mappings = append(mappings, a.Mapping)
		}
	}
	return mappings
}

// unknownKey is the key of the unknown row, and of a miss.
func (d dimension) unknownKey() int64 {
	if d.key.method == autoIncrement && d.Connection.Dialect == ir.MySQL {
		return 1
	}
	return 0
}

// stored scans the table, with all the columns that the step names. The error is a gap.
func (d dimension) stored(target load.Table, others ...string) (ir.Stream, error) {
	others = slices.DeleteFunc(others, func(name string) bool { return name == "" })
	names := slices.Concat([]string{d.key.column}, others, []string{d.from, d.to}, d.natural.Columns())
	for _, a := range slices.Concat(d.attributes, d.audits) {
		names = append(names, a.Column)
	}
	for _, name := range names {
		if _, err := target.Column(name); err != nil {
			return ir.Stream{}, err
		}
	}
	return target.Stored(names...), nil
}

// output adds the technical key to the rows. The step also forgets how its input fields are trimmed.
func (d dimension) output(rows ir.Stream, key ir.Expr) ir.Stream {
	rows.Fields = slices.Clone(rows.Fields)
	for i := range rows.Fields {
		rows.Fields[i].Format.Trim = ""
	}
	return rows.Add(d.keyName, load.NewInteger(key, 9))
}
