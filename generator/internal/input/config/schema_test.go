package config

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSchemaMatchesTheTypes(t *testing.T) {
	schema, err := os.ReadFile("../../../../schema/pentaho_sources.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var root map[string]any
	if err := json.Unmarshal(schema, &root); err != nil {
		t.Fatal(err)
	}
	compareWithSchema(t, root, reflect.ValueOf(*Default()), "")
}

var jsonTypes = map[reflect.Kind]string{
	reflect.Struct: "object", reflect.Map: "object", reflect.Slice: "array",
	reflect.String: "string", reflect.Int: "integer", reflect.Int64: "integer", reflect.Bool: "boolean", reflect.Float64: "number",
}

func compareWithSchema(t *testing.T, node any, defaults reflect.Value, k key) {
	t.Helper()
	if defaults.Kind() == reflect.Pointer {
		defaults = reflect.Zero(defaults.Type().Elem())
	}
	described, _ := node.(map[string]any)
	if want := jsonTypes[defaults.Kind()]; !slices.Contains(texts(described["type"]), want) {
		t.Errorf("%s: the schema needs the type %q", k, want)
		return
	}
	switch defaults.Kind() {
	case reflect.Slice:
		compareWithSchema(t, described["items"], reflect.Zero(defaults.Type().Elem()), k.item(0))
	case reflect.Map:
		compareWithSchema(t, described["additionalProperties"], reflect.Zero(defaults.Type().Elem()), k.child("*"))
	case reflect.Struct:
		compareProperties(t, described, defaults, k)
	default:
		if defaults.Kind() == reflect.String && !defaults.IsZero() && described["default"] != defaults.String() {
			t.Errorf("%s: the schema needs the default %q", k, defaults)
		}
	}
}

func compareProperties(t *testing.T, described map[string]any, defaults reflect.Value, k key) {
	t.Helper()
	if open, ok := described["additionalProperties"].(bool); open || !ok {
		t.Errorf("%s: the schema must refuse unknown keys", k)
	}
	properties, _ := described["properties"].(map[string]any)
	for _, field := range keysOf(defaults.Type()) {
		name := field.Tag.Get("yaml")
		property, _ := properties[name].(map[string]any)
		delete(properties, name)
		if property["description"] == nil {
			t.Errorf("%s: the schema needs this key, with a description", k.child(name))
			continue
		}
		if words := strings.Fields(field.Tag.Get("oneof")); !slices.Equal(words, texts(property["enum"])) {
			t.Errorf("%s: the schema needs the enum %v", k.child(name), words)
		}
		compareWithSchema(t, property, defaults.FieldByIndex(field.Index), k.child(name))
	}
	for name := range properties {
		t.Errorf("%s: only the schema has this key", k.child(name))
	}
}

// texts reads a JSON string or list of strings.
func texts(value any) []string {
	if one, ok := value.(string); ok {
		return []string{one}
	}
	var all []string
	list, _ := value.([]any)
	for _, item := range list {
		all = append(all, texts(item)...)
	}
	return all
}
