package split_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/intake/split"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// splitJSON hands on each row with | between its values.
func splitJSON(t *testing.T, content string, each func(row string), paths ...string) error {
	t.Helper()
	name := filepath.Join(t.TempDir(), "data.json")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	layout := feed.Layout{Reader: feed.JSON, KeepsEmptyText: true, JSON: &feed.JSONLayout{MissingAsNull: true}}
	for _, path := range paths {
		layout.Fields, layout.JSON.Values = append(layout.Fields, feed.Field{Name: path}), append(layout.JSON.Values, feed.JSONValue{Path: path})
	}
	splitter := split.Splitter{Layout: layout, Progress: io.Discard, Emit: func(row *split.Row) error {
		values := make([]string, len(row.Values))
		for i, value := range row.Values {
			values[i] = string(value)
		}
		each(strings.Join(values, "|"))
		return nil
	}}
	_, err = splitter.File(file)
	return err
}

func TestJSONValuesOfTwoArraysArePairedOff(t *testing.T) {
	var rows []string
	content := "{\r\n\"a\": [1, 2e7],\r\n\"other\": [[{}]],\r\n\"b\": [{\"c\": \"x\\\\\"}, {\"c\": [0.00010, \"/\"]}]\r\n}\r\n"
	err := splitJSON(t, content, func(row string) { rows = append(rows, row) }, "$.a[*]", "$.b[*].c")
	if got, want := strings.Join(rows, " "), `1|x\ 2.0E7|[1.0E-4,"\/"]`; err != nil || got != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

func TestBadJSONIsRefusedWithItsCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                     "it is empty",
		"\ufeff{\"a\": [{\"b\": 1}]}":          "byte order mark",
		`{"a": [{"b": 1}`:                      "cut short",
		"{\"a\": [{\"b\": 1},\n{\n\n'b': 2}]}": "line 4: it is not strict JSON",
		"{\"a\": [{\"b\": 1}],\n\"a\": []}":    `line 2: an object has the key "a" twice`,
		`{"a": [{"b": "\ud83d"}]}`:             "half of a character",
		`{"a": [{"c": 1}]}`:                    "finds no value",
		"null":                                 "only null",
		`{"z": ` + strings.Repeat("[", 2000):   "nested more than",
	} {
		if err := splitJSON(t, content, func(string) {}, "$.a[*].b"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", content, err, want)
		}
	}
}

func TestOnlyPathsThatLookBackLimitTheSizeOfJSON(t *testing.T) {
	const count = 65
	content := `{"a": [` + strings.Repeat(`{"b": 1, "c": "`+strings.Repeat("x", 1<<20)+`"},`, count) + `{"b": 1}]}`
	rows := 0
	if err := splitJSON(t, content, func(string) { rows++ }, "$.a[*].b"); err != nil || rows != count+1 {
		t.Errorf("got %d rows and %v", rows, err)
	}
	if err := splitJSON(t, content, func(string) {}, "$..b"); err == nil || !strings.Contains(err.Error(), "more than 64 MB") {
		t.Errorf("got %v", err)
	}
}
