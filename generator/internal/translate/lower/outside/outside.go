// Package outside knows which fields the steps give that read other systems, such as MongoDB or a web service.
package outside

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Source is a step whose rows a landed table can stand for.
type Source struct {
	// Fields is empty where the step finds them only when it runs.
	Fields []Field
	// IsCall is set for a step that adds a reply to each row of its input. Any other ignores its input.
	IsCall bool
	// OnlyReads is set where the step is known to change nothing in the other system.
	OnlyReads bool

	// sent holds settings that may be secret.
	sent []string
}

// Field is a field that the step adds. Its name may hold variables.
type Field struct {
	Name   string
	Kind   ir.Kind
	Format ir.Format
}

// Sends reports whether a call's request is made from a field.
func (s Source) Sends(field string) bool {
	return slices.ContainsFunc(s.sent, func(name string) bool { return strings.EqualFold(name, field) })
}

var (
	// readerName fits the types of the steps that only read. pipeName fits those among them whose rows come from Kettle itself.
	readerName = regexp.MustCompile(`input|reader|source`)
	pipeName   = regexp.MustCompile(`^(?:mapping|socket)`)
	// inputSwitches are the settings with which a reader takes its query or its files from its input.
	inputSwitches = strings.Fields(`execute_for_each_row filefield accept_filenames dynamicsearch dynamicfilter usedynamic url_in_field IsInFields`)
)

// Describe reads a step, and reports whether it is a source. Nothing that it takes from withSecrets is given out.
func Describe(step, withSecrets *rules.Element, hasInput bool) (source Source, isSource bool) {
	stepType := strings.ToLower(step.Value("type"))
	source.OnlyReads = readerName.MatchString(stepType) && !pipeName.MatchString(stepType)
	if stepType == "rest" || stepType == "http" || stepType == "httppost" {
		return call(stepType, step, withSecrets), true
	}
	if slices.ContainsFunc(inputSwitches, withSecrets.Flag) {
		return source, false
	}
	switch stepType {
	case "mongodbinput":
		// Files from before the step could split documents have no such setting.
		if step.Value("output_json") != "N" {
			source.add(cmp.Or(step.Value("json_field_name"), "json"), ir.KindString)
		} else {
			source.addAll(step.All("mongo_fields/mongo_field"), "field_name", "field_type")
		}
	case "typeexitgoogleanalyticsinputstep":
		source.addAll(step.All("feedField"), "outField", "type")
	case "xbaseinput":
	case "ldapinput":
		source.addAll(step.All("fields/field"), "name", "type")
		source.addOptional(step)
	default:
		// An unknown step may do anything with its input.
		isKnown := stepType == "accessinput" || stepType == "salesforceinput"
		lines := slices.Concat(step.All("fields/field"), step.All("field"))
		if source.addAll(lines, "name", "type"); hasInput && !isKnown {
			return source, false
		}
		for i := range source.Fields {
			source.Fields[i].Format = value.UsualTags.Read(rules.NewSettings(lines[i]))
		}
		source.OnlyReads = source.OnlyReads && len(source.Fields) > 0
		source.addOptional(step)
	}
	return source, true
}

func (s *Source) add(name string, kind ir.Kind) {
	if name != "" {
		s.Fields = append(s.Fields, Field{Name: name, Kind: kind})
	}
}

// kindsByNumber are Kettle's own numbers for its types, which some steps save.
var kindsByNumber = []ir.Kind{"", ir.KindNumber, ir.KindString, ir.KindDate, ir.KindBoolean, ir.KindInteger, ir.KindBigNumber, "", ir.KindBinary, ir.KindTimestamp}

// addAll takes a grid's fields, or none if one of its lines is no field.
func (s *Source) addAll(lines []*rules.Element, nameTag, typeTag string) {
	for _, line := range lines {
		kind, err := value.KindNamed(line.Value(typeTag))
		if n, notNumber := strconv.Atoi(line.Value(typeTag)); notNumber == nil && n >= 0 && n < len(kindsByNumber) {
			kind, err = kindsByNumber[n], nil
		}
		if err != nil || line.Value(nameTag) == "" || line.Child(typeTag) == nil {
			s.Fields = nil
			return
		}
		s.add(line.Value(nameTag), cmp.Or(kind, ir.KindString))
	}
}

// optionalFields are those that Kettle's readers add after their grid, in their order. One with no switch is there if it has a name.
var optionalFields = []struct {
	switchTag, nameTag string
	kind               ir.Kind
}{
	{"include_targeturl", "targeturl_field", ir.KindString}, {"include_module", "module_field", ir.KindString},
	{"include_sql", "sql_field", ir.KindString}, {"include_Timestamp", "timestamp_field", ir.KindDate},
	{"include_rownum", "rownum_field", ir.KindInteger}, {"include_deletion_date", "deletion_date_field", ir.KindDate},
	{"include", "include_field", ir.KindString}, {"tablename", "tablename_field", ir.KindString}, {"rownum", "rownum_field", ir.KindInteger},
	{"", "shortFileFieldName", ir.KindString}, {"", "extensionFieldName", ir.KindString}, {"", "pathFieldName", ir.KindString},
	{"", "sizeFieldName", ir.KindInteger}, {"", "hiddenFieldName", ir.KindBoolean}, {"", "lastModificationTimeFieldName", ir.KindDate},
	{"", "uriNameFieldName", ir.KindString}, {"", "rootUriNameFieldName", ir.KindString},
}

func (s *Source) addOptional(step *rules.Element) {
	for _, field := range optionalFields {
		if len(s.Fields) > 0 && (field.switchTag == "" || step.Flag(field.switchTag)) {
			s.add(step.Value(field.nameTag), field.kind)
		}
	}
}

func call(stepType string, step, withSecrets *rules.Element) Source {
	source := Source{IsCall: true}
	isGet := strings.EqualFold(cmp.Or(withSecrets.Value("method"), "GET"), "GET") && !withSecrets.Flag("dynamicMethod")
	source.OnlyReads = isGet && stepType != "httppost"
	source.add(step.Value("result/name"), ir.KindString)
	source.add(step.Value("result/code"), ir.KindInteger)
	source.add(step.Value("result/response_time"), ir.KindInteger)
	source.add(step.Value("result/response_header"), ir.KindString)
	source.OnlyReads = source.OnlyReads && len(source.Fields) > 0
	if withSecrets.Flag("urlInField") {
		source.sent = append(source.sent, withSecrets.Value("urlField"))
	}
	if withSecrets.Flag("dynamicMethod") {
		source.sent = append(source.sent, withSecrets.Value("methodFieldName"))
	}
	source.sent = append(source.sent, withSecrets.Value("bodyField"), withSecrets.Value("requestEntity"))
	for _, list := range [][2]string{
		{"parameters/parameter", "field"}, {"matrixParameters/matrixParameter", "field"}, {"headers/header", "field"},
		{"lookup/arg", "name"}, {"lookup/query", "name"}, {"lookup/header", "name"},
	} {
		for _, line := range withSecrets.All(list[0]) {
			source.sent = append(source.sent, line.Value(list[1]))
		}
	}
	return source
}
