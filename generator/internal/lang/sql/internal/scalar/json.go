package scalar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// jsonType says how a database spells a JSON value, in the words of kettle_json_spelled.
type jsonType string

const (
	asWritten    jsonType = "written"
	jsonb        jsonType = "jsonb"
	mysqlJSON    jsonType = "mysql"
	mariaDBJSON  jsonType = "mariadb"
	eitherServer jsonType = "mysql or mariadb"
)

func jsonFunctions() []function {
	return slices.Concat(postgresJSONFunctions(), jsonPathFunctions(), jsonBuilders(), jsonRowFunctions())
}

func isJSONType(name syntax.TypeName, dialect ir.Dialect) bool {
	return dialect == ir.PostgreSQL && name.Name == "jsonb" || (dialect == ir.PostgreSQL || dialect == ir.MySQL) && name.Name == "json"
}

// jsonOf makes a value of valid JSON.
func jsonOf(written ir.Expr, t jsonType) Value {
	v := Value{Expr: written, written: written, traits: traits{json: t}}
	if t != asWritten {
		v.Expr = intrinsic.JSONSpelled.Call(written).With("style", string(t))
	}
	return v
}

// textOfJSON gives a JSON value without its quotes.
func textOfJSON(written ir.Expr, t jsonType) *ir.Macro {
	return intrinsic.JSONText.Call(written).With("style", string(t))
}

// document gives the valid JSON of an operand. The build fails on any other text.
func (b *Builder) document(v Value) ir.Expr {
	if v.json != "" && v.written != nil {
		return v.written
	}
	return intrinsic.JSON.Call(b.jsonSource(v))
}

func (b *Builder) jsonSource(v Value) ir.Expr {
	b.Evidence().Is(evidence.Firm, evidence.Text, v.Expr)
	if !v.isText() && !v.isNull() && b.known(v) {
		b.Refuse("reading a %s as JSON", v.Type().Base)
	}
	return ir.CastTo(v.Expr, varchar)
}

func (b *Builder) toJSON(v Value, typeName string) Value {
	switch {
	case b.in(mysql):
		return jsonOf(b.document(v), mysqlJSON)
	case typeName == "jsonb":
		return jsonOf(b.document(v), jsonb)
	case v.json == jsonb || v.isDeclared("jsonb"):
		return jsonOf(jsonOf(b.document(v), jsonb).Expr, asWritten)
	}
	// The type json keeps even the white space around a value.
	result := jsonOf(b.document(v), asWritten)
	result.Expr = ir.If(ir.IsNotNull(result.written), b.jsonSource(v), nil)
	return result
}

// fromJSON reports whether a cast takes a number or a truth out of JSON.
func (v Value) fromJSON(target ir.TableColumn) bool {
	if v.json != "" || v.isDeclared("jsonb") {
		return target.Type.Base != ir.Varchar
	}
	return v.written != nil && v.isText() && target.Type.IsNumeric() && !target.Type.IsWhole()
}

// jsonScalar gives what a cast reads. Where that is a fraction, it makes no difference how the server would have spelled it.
func (b *Builder) jsonScalar(v Value, target ir.TableColumn) Value {
	if v.json == "" && !v.isDeclared("jsonb") {
		return of(ir.If(matches(v.written, `\A-?[0-9.]+\z`), v.written, v.Expr))
	}
	switch json := b.document(v); {
	case target.Type.Base == ir.Boolean && b.in(postgres):
		return of(onlyJSON(json, `true|false`, "a boolean"))
	case !target.Type.IsNumeric():
		return b.Refuse("a cast of JSON to %s", target.Declared)
	case target.Type.IsWhole():
		return of(onlyJSON(json, `-?[0-9]+`, "a whole number"))
	default:
		return of(onlyJSON(json, `-?[0-9][-+.0-9eE]*`, "a number"))
	}
}

// onlyJSON fails the build on a value of another shape, which the servers convert each in its own way.
func onlyJSON(json ir.Expr, pattern, what string) ir.Expr {
	return ir.If(ir.Not(matches(json, `\A(?:`+pattern+`)\z`)), ir.Fail(ir.Text("a JSON value is taken for "+what+", and is none"), varchar), json)
}

var (
	jsonPassers     = strings.Split("is null,isnull,coalesce,ifnull,if,concat,concat_ws", ",")
	jsonComparisons = strings.Split("=,<>,<,<=,>,>=,between,in,+,-,*,/", ",")
)

// withoutJSON gives the operands of a function that is not one of JSON's own. MySQL compares what a JSON value holds.
func (b *Builder) withoutJSON(name string, args []Value) []Value {
	isJSON := func(v Value) bool { return v.json != "" }
	if !slices.ContainsFunc(args, isJSON) || strings.Contains(name, "json") || strings.Contains(name, "->") || strings.HasPrefix(name, "#>") ||
		slices.Contains(jsonPassers, name) || b.in(mysql) && !slices.Contains(jsonComparisons, name) && !keepsForm(name) {
		return args
	}
	others := slices.DeleteFunc(slices.Clone(args), isJSON)
	withText := len(others) > 0 && others[0].isText()
	if !b.in(mysql) || !slices.Contains(jsonComparisons, name) || withText && !slices.Contains([]string{"=", "<>"}, name) || len(others) == 0 && keepsForm(name) {
		b.Refuse("%s of JSON", name)
		return args
	}
	args = slices.Clone(args)
	for i, v := range args {
		if isJSON(v) && withText {
			args[i] = b.binaryText(textOfJSON(onlyJSON(b.document(v), `".*"|null`, "a string"), asWritten).With("keeps_null", true))
		} else if isJSON(v) {
			args[i] = b.jsonNumber(v)
		}
	}
	return args
}

// jsonNumber is JSON as MySQL computes with it.
func (b *Builder) jsonNumber(v Value) Value {
	return of(ir.CastTo(b.jsonScalar(v, ir.TableColumn{Type: double}).Expr, double))
}

// binaryText gives a text the collation of MySQL's JSON.
func (b *Builder) binaryText(text ir.Expr) Value {
	v := of(text)
	v.collated.rules = new(collation.Named("utf8mb4_bin", b.Dialect))
	return v
}

// inArray puts a value that starts with none of some brackets into an array, as the databases do before they take an element.
func inArray(json ir.Expr, unless string) ir.Expr {
	return replaceMatches(json, `(?s)\A[^`+unless+`].*`, "[$0]")
}

func opensWith(json ir.Expr, bracket string) ir.Expr {
	return ir.Func("starts_with", boolean, json, ir.Text(bracket))
}

// byShape gives the name beside the first pattern that a value starts with.
func byShape(json ir.Expr, patternsAndNames ...string) ir.Expr {
	var whens []ir.When
	for pair := range slices.Chunk(patternsAndNames, 2) {
		whens = append(whens, ir.When{If: matches(json, `\A`+pair[0]), Then: ir.Text(pair[1])})
	}
	return ir.Choose(whens, nil)
}

// commonJSON gives the type of a choice. PostgreSQL reads a constant beside JSON as JSON, and MySQL makes text of both.
func (b *Builder) commonJSON(values []Value) (common jsonType) {
	for _, v := range values {
		if v.json == "" && !v.isNull() && !b.in(postgres) {
			return ""
		}
		common = cmp.Or(common, v.json)
	}
	return common
}
