package compile_test

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

var (
	readAll   = k.Input("read", "select id, name\nfrom src")
	keepSome  = k.Filter("keep", "name", "IS NOT NULL", "String", "")
	plainLoad = k.Transformation(readAll, keepSome, k.Reload("write", "a"))
	plainJob  = k.Job(k.Node{Name: "load", Type: "TRANS", Settings: k.Tag("filename", "${Internal.Entry.Current.Directory}/sub/load.ktr")})
)

// edited gives the plain package, with texts replaced in pairs.
func edited(t *testing.T, pairs ...string) map[string]string {
	t.Helper()
	edit := strings.NewReplacer(pairs...)
	files := map[string]string{"all.kjb": edit.Replace(plainJob), edit.Replace("sub/load.ktr"): edit.Replace(plainLoad)}
	if len(pairs) > 0 && !strings.Contains(plainJob+plainLoad, pairs[0]) {
		t.Fatalf("the files have no %q", pairs[0])
	}
	return files
}

func before(end, text string) []string { return []string{end, text + end} }

const endOfSteps = "</transformation>"

func hop(from, to, enabled string) string {
	return "<hop>" + k.Tag("from", from) + k.Tag("to", to) + k.Tag("enabled", enabled) + "</hop>"
}

func errorBlock(enabled string) string {
	return "<step_error_handling><error><source_step>write</source_step><target_step>log</target_step>" + k.Tag("is_enabled", enabled) + "</error></step_error_handling>"
}

func TestOdditiesThatChangeNothing(t *testing.T) {
	otherWriter := "<step><name>other</name><type>TableOutput</type><connection>db</connection><table>b</table><GUI><draw>%s</draw></GUI></step>"
	drawn, hidden := strings.Replace(otherWriter, "%s", "Y", 1), strings.Replace(otherWriter, "%s", "N", 1)
	want := fixture{kettle: edited(t)}.compile(t)
	want.enabled("a")
	for name, pairs := range map[string][]string{
		"numeric entities":             {"}/sub/", "}&#x2f;sub&#47;", "id, name", "id&#x2c; name"},
		"an obfuscated password":       {"CANARY-SECRET", "Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89"},
		"an unused connection":         before("<order>", "<connection><name>old</name><type>ORACLE</type></connection>"),
		"another internal name":        {"<name>test</name>", "<name>Copy of something</name>"},
		"a semicolon":                  {"from src", "from src;\n"},
		"CRLF":                         {"\n", "\r\n"},
		"mixed line ends":              {"</step>\n", "</step>\r\n"},
		"a byte order mark":            {"<transformation>", "\ufeff<transformation>"},
		"a disabled hop":               append(before("</order>", hop("keep", "other", "N")), before(endOfSteps, drawn)...),
		"a step on no hop":             before(endOfSteps, drawn),
		"a hidden step":                before(endOfSteps, hidden),
		"disabled error handling":      before(endOfSteps, errorBlock("N")),
		"error handling with no hop":   before(endOfSteps, errorBlock("Y")+"<step><name>log</name><type>Dummy</type></step>"),
		"backslashes":                  {"}/sub/load", `}\sub\load`},
		"a child in another case":      {"}/sub/load.ktr", "}/SUB/Load.KTR"},
		"a leftover value":             {"<text></text>", "<text>left over</text>"},
		"a garbled access":             {"<type>POSTGRESQL</type>", "<type>POSTGRESQL</type><access>, </access>"},
		"a connection defined twice":   before("<connection><name>db</name>", "<connection><name>db</name><type>ORACLE</type></connection>"),
		"a hop in another case":        {"<to>keep</to>", "<to>KEEP</to>"},
		"an earlier step of that name": before("<step><name>write</name>", "<step><name>WRITE</name><type>Abort</type></step>"),
		"names in another case":        {"from src", "FROM Src", "<table>a</table>", "<table>a</table>", "<connection>db</connection>", "<connection>DB</connection>"},
		"a child named by a variable": {"/load.ktr</filename>", "/${CHILD}.ktr</filename>",
			"<entries>", "<parameters><parameter><name>CHILD</name><default_value>load</default_value></parameter></parameters><entries>"},
	} {
		got := fixture{kettle: edited(t, pairs...), pkg: "entry: [all.kjb]"}.compile(t)
		for _, file := range []string{"gold__a.sql", "pentaho__p__sub_load__read.sql"} {
			if got.text(file) != want.text(file) {
				t.Errorf("%s: %s is\n%s\nwant\n%s", name, file, got.text(file), want.text(file))
			}
		}
		if len(got.Tables) != 1 || len(got.Warnings) > 0 {
			t.Errorf("%s: %d tables, and the warnings %v", name, len(got.Tables), got.Warnings)
		}
	}
}

func TestOdditiesThatAreTranslated(t *testing.T) {
	variable := func(name, text string) []string {
		return before("</info>", "<parameters><parameter>"+k.Tag("name", name)+k.Tag("default_value", text)+"</parameter></parameters>")
	}
	for name, odd := range map[string]struct {
		pairs []string
		sql   string
	}{
		"non-ASCII step names":     {[]string{">keep<", ">säilytä 行<"}, `"säilytä 行"`},
		"blanks round a step name": {[]string{">keep<", "> keep <"}, `" keep "`},
		"mojibake":                 {[]string{"IS NOT NULL", "=", "<text></text>", "<text>Ã¤\ufffd</text>"}, "'Ã¤\ufffd'"},
		"a non-ASCII path":         {[]string{"sub/", "años/"}, "name is not null|name <> ''|nullif"},
		"a folder ending in blank": {[]string{"sub/", "sub /"}, "name is not null|name <> ''|nullif"},
		"a file named .xml":        {[]string{"load.ktr", "load.xml"}, "load.xml"},
		"a hop listed twice":       {before("</order>", hop("keep", "write", "Y")), "union all"},
		"several hops into a step": {before("</order>", hop("read", "write", "Y")), "union all"},
		"substitution off":         {append(variable("V", "x"), "from src", "from src where name = '${V}'"), `name = '\$\{V\}'`},
		"the query is a variable": {append(variable("Q", "select id, name from b"),
			"<sql>select id, name\nfrom src</sql>", "<sql>${Q}</sql><variables_active>Y</variables_active>"), `source\('pentaho_raw', 'b'\)`},
		"the connection is a variable": {append(variable("C", "other"),
			"<connection>db</connection><sql>", "<connection>${C}</connection><sql>"), `source\('pentaho_raw_other', 'src'\)`},
		"minutes for the month": {[]string{"<type>FilterRows</type>", "<type>SelectValues</type><fields><meta><name>name</name><type>Date</type>" +
			"<conversion_mask>yyyy-mm-dd</conversion_mask></meta></fields>", "<connection>db</connection><table>", "<connection>bare</connection><table>",
			"<name>other</name>", "<name>bare</name>"}, "kettle_parse_date"},
		"an entry drawn twice": {append(before("</entries>", "<entry><name>load</name><type>TRANS</type><nr>1</nr></entry>"),
			"</hops>", "<hop><from>load</from><to>load</to><from_nr>0</from_nr><to_nr>1</to_nr></hop></hops>", "<truncate>Y</truncate>", ""), "union all"},
	} {
		c := fixture{kettle: edited(t, odd.pairs...), connections: "bare: {schema: raw_bare}"}.compile(t)
		c.enabled("a")
		var all strings.Builder
		for text := range maps.Values(c.Files) {
			all.Write(text)
		}
		if !regexp.MustCompile(odd.sql).MatchString(all.String()) {
			t.Errorf("%s: nothing matches %s; the table is\n%s", name, odd.sql, c.text("gold__a.sql"))
		}
	}
}

func TestOdditiesThatAreReported(t *testing.T) {
	for _, odd := range []struct {
		pairs  []string
		reason string
	}{
		{[]string{"<compare>", "<send_true_to>write</send_true_to><send_false_to>gone</send_false_to><compare>", endOfSteps,
			"<step><name>gone</name><type>Dummy</type></step>" + endOfSteps}, "no enabled hop leads there"},
		{before("</entries>", "<entry><name>more</name><type>TRANS</type><filename>${Internal.Job.Filename.Directory}/lost.ktr</filename></entry>"), "lost.ktr, which is not in the package"},
		{[]string{"<connection>db</connection><sql>", "<connection>nowhere</connection><sql>"}, `no Kettle file defines the connection "nowhere"`},
		{[]string{"select id, name\nfrom src", "exec fetch_all"}, "starts with EXEC"},
		{[]string{"from src", "from src; select 1"}, "a second statement"},
		{before("</hops>", "<hop><from>load</from><to>load</to><evaluation>Y</evaluation></hop>"), "lead back to this entry"},
		{[]string{"</order>", "</ordre>"}, "load.ktr cannot be read"},
	} {
		files := edited(t, odd.pairs...)
		if strings.Contains(files["all.kjb"], "<name>more</name>") {
			files["all.kjb"] = strings.Replace(files["all.kjb"], "</hops>", "<hop><from>load</from><to>more</to></hop></hops>", 1)
		}
		files["first.ktr"] = copying("src", "a")
		c := fixture{kettle: files, pkg: "entry: [first.ktr, all.kjb]"}.compile(t)
		c.disabled("a", odd.reason)
	}
}

func TestTransformationWithNoSteps(t *testing.T) {
	c := fixture{kettle: map[string]string{
		"all.kjb": k.Job(k.Run("empty.ktr"), k.Run("a.ktr")), "empty.ktr": k.Transformation(), "a.ktr": copying("src", "a"),
	}}.compile(t)
	c.enabled("a")
}
