package split_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse/intake/split"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

func xmlLayout(loop, a, b string) feed.Layout {
	return feed.Layout{Reader: feed.XML, XML: &feed.XMLPaths{Loop: loop}, Fields: []feed.Field{{Name: "a", Path: a}, {Name: "b", Path: b}}}
}

func sheetLayout(engine feed.Engine, encoding string) feed.Layout {
	layout := layoutOf(feed.Excel)
	layout.Engine, layout.Encoding = engine, encoding
	return layout
}

func sample(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile("../../../../../testdata/conformance/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestDocumentsAreRefusedWithTheCause(t *testing.T) {
	plain, ini := xmlLayout("/r/v", ".", "@k"), layoutOf(feed.INI)
	xls, ods := sample(t, "files/xls_engines/data/book.xls"), sample(t, "files/ods_cells/data/book.ods")
	for _, c := range []struct {
		layout        feed.Layout
		content, want string
	}{
		{plain, "", "empty, or cut short"},
		{plain, "<r>\n<v>1</v>", "line 2: it is empty, or cut short"},
		{plain, "<r>\n\n<v>&nbsp;</v></r>", "line 3: it is no well-formed XML"},
		{plain, "<r/><r/>", "second root"},
		{plain, "<r><v></r></v>", "closes another"},
		{plain, `<r k="1" k="2"/>`, "twice"},
		{plain, "<p:r/>", "not declared"},
		{plain, "\n<?xml version=\"1.0\"?><r/>", "before <?xml"},
		{plain, `<!DOCTYPE r [<!ENTITY e SYSTEM "other.xml">]><r><v>&e;</v></r>`, "DOCTYPE"},
		{plain, "<r><v>M\xe1laga</v></r>", "UTF-8"},
		{plain, strings.Repeat("<r>", 2000), "nested"},
		{plain, "<r><v>" + strings.Repeat("x", 2<<20) + "</v></r>", "longer than 1 MB"},
		{xmlLayout("/r", "text()", "."), "<r>a &amp; b</r>", "only a piece"},
		{xmlLayout("/r", "p:v", "."), "<r/>", "prefix p"},
		{ini, "[a]\nloose\n", "line 2"},
		{layoutOf(feed.Properties), "a=1\npassword=\\uZZ\n", "line 2: it is no properties file"},
		{layoutOf(feed.Properties), "a=1\ndb.password=CANARY\n", "its key db.password holds a secret"},
		{sheetLayout(feed.JXL, ""), xls, "kettle.charset"},
		{sheetLayout(feed.POI, ""), xls[:len(xls)/2], "damaged"},
		{sheetLayout(feed.JXL, ""), ods, "no .xls workbook"},
		{sheetLayout(feed.ODS, ""), xls, "no .ods workbook"},
		{sheetLayout(feed.ODS, ""), sample(t, "files/ods_cells/data/money.ods"), "line 2: a cell of the sheet One is formatted as currency"},
	} {
		_, _, err := rowsOf(t, c.layout, c.content)
		if _, isRefusal := errors.AsType[*split.Refusal](err); !isRefusal || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestXMLIsReadInTheEncodingOfItsMark(t *testing.T) {
	const text = `<?xml version="1.0" encoding="UTF-16"?><r><v k="é">Ж</v></r>`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, content := range []string{wide, "\ufeff" + strings.Replace(text, "16", "8", 1)} {
		if rows, _, err := rowsOf(t, xmlLayout("/r/v", ".", "@k"), content); err != nil || !slices.Equal(rows, []string{"Ж|é"}) {
			t.Errorf("got %q, %v", rows, err)
		}
	}
}

// Rows that come before the fault show that the document was not held until its end.
func TestXMLIsReadAsAStream(t *testing.T) {
	const cutShort = `<r k="1"><g><v>a</v><n>x</n></g><g><v>b</v>`
	for field, want := range map[string][]string{"../../@k": {"a|1", "b|1"}, "../n": {"a|x"}, "/r/g/n": nil} {
		if rows, _, err := rowsOf(t, xmlLayout("/r/g/v", ".", field), cutShort); err == nil || !slices.Equal(rows, want) {
			t.Errorf("%s gives %q, %v", field, rows, err)
		}
	}
}

func FuzzDocument(f *testing.F) {
	layouts := []feed.Layout{
		xmlLayout("/r/v", "../@k", "*"), sheetLayout(feed.JXL, "ISO-8859-1"), sheetLayout(feed.ODS, ""), layoutOf(feed.INI), layoutOf(feed.Properties),
	}
	for i, content := range []string{
		`<r k="1"><v><![CDATA[x]]><p:a xmlns:p="u"/></v></r>`, sample(f, "steps/xls_jxl_library/data/spring.xls"), sample(f, "files/ods_cells/data/book.ods"), "[a]\nb=c", `a=\u00e9`,
	} {
		f.Add(content, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, layout uint8) {
		_, _, err := rowsOf(t, layouts[int(layout)%len(layouts)], content)
		if _, isRefusal := errors.AsType[*split.Refusal](err); err != nil && !isRefusal {
			t.Errorf("%v does not blame the file", err)
		}
	})
}
