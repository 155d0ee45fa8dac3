package files

import (
	"cmp"
	"maps"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var xmlInput = rules.Rule{
	Types: []string{"getXMLData"}, Title: "Get data from XML", Family: family,
	Doc: "Files land through `ekos-gen intake`, and XML in a field is read in SQL. [XML](xml.md) lists the XPath that each covers. " +
		"Tokens, validation and reading a URL are gaps.",
	Describe: describeXMLInput,
}

type xmlReader struct {
	textFinder
	layout feed.Layout
	loop   *xpath.Path
	paths  []xpath.Expr
}

const xmlErrorCode = "GetXMLData001"

func describeXMLInput(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	settings.Ignore("addresultfile", "encoding", "usetoken", "readurl", "prunePath")
	inField, namesFiles := settings.Flag("IsInFields"), settings.Flag("IsAFile")
	r := xmlReader{layout: feed.Layout{Reader: feed.XML, XML: &feed.XMLPaths{
		Loop: fromRoot(e.setting("loopxpath")), NamespaceAware: settings.Flag("namespaceaware"), DropsComments: settings.Flag("ignorecomments"),
		MissingIsNull: step.Values.Property("KETTLE_XML_MISSING_TAG_YIELDS_NULL_VALUE"), SkipsEmptyFile: settings.Flag("IsIgnoreEmptyFile"),
	}}}
	if !inField {
		r.layout.XML.Prune = fromRoot(strings.TrimSpace(e.setting("prunePath")))
	}
	var err error
	switch r.textFinder, err = readFinder(step, &r.layout); {
	case err != nil || e.err != nil:
		return nil, cmp.Or(err, e.err)
	case r.layout.XML.Loop == "":
		return nil, diag.KettleFails.Gapf("it has no loop XPath")
	case settings.Flag("validating"):
		return nil, diag.Construct.Gapf("it validates its XML against a schema")
	case inField && !namesFiles && settings.Flag("readurl"):
		return nil, diag.NotWarehouseWork.Gapf("it fetches its XML from a URL")
	}
	if err := r.readPaths(step); err != nil {
		return nil, err
	}
	read := fileOrField(step, r.layout, inField, "XmlField")
	if !settings.Flag("doNotFailIfNoFile") {
		read = needsAFile(read)
	}
	if inField && !namesFiles {
		return r.describeField(read.NamedBy)
	}
	return r.lowerFiles, declare(step, read)
}

func fromRoot(path string) string {
	if path == "" || path[0] == '/' {
		return path
	}
	return "/" + path
}

func (r *xmlReader) readPaths(step *rules.Step) (err error) {
	if r.loop, err = xpath.ParseLoop(r.layout.XML.Loop); err != nil {
		return err
	}
	for i, line := range step.Settings.All("fields/field") {
		text, err := step.Variables.Expand(line.Text("xpath"))
		if err != nil {
			return err
		}
		if step.Settings.Flag("usetoken") && strings.Contains(text, "@_") {
			return diag.Construct.Gapf("the XPath of %q holds a token", r.fields[i].Name)
		}
		last := strings.LastIndexByte(text, '/') + 1
		if strings.HasPrefix(strings.ToLower(line.Text("element_type")), "attribut") && !strings.HasPrefix(text[last:], "@") {
			text = text[:last] + "@" + text[last:]
		}
		path, err := xpath.Parse(text)
		if err != nil {
			return err
		}
		asMarkup := strings.EqualFold(line.Text("result_type"), "singlenode")
		if _, isPath := path.(*xpath.Path); !isPath && (asMarkup || r.layout.XML.MissingIsNull && !r.layout.XML.NamespaceAware) {
			return diag.Construct.Gapf("the XPath of %q must find a node, and gives a value", r.fields[i].Name)
		}
		r.paths, r.layout.Fields[i].Path, r.layout.Fields[i].AsMarkup = append(r.paths, path), text, asMarkup
	}
	return nil
}

func (r xmlReader) lowerFiles(flow *rules.Flow) error {
	landing, err := landingOf(flow)
	if err != nil {
		return err
	}
	landing.Facts = maps.Clone(landing.Facts)
	if flow.Declared.Files.Reads.KeepsInput {
		withoutFile(landing.Facts)
	}
	// Kettle reads this flag from the text of the folder.
	landing.Facts[feed.Hidden] = ir.Bool(false)
	rows, err := r.typed(flow, landing, keptInput(flow), xmlErrorCode)
	flow.Emit(rows)
	return err
}

// withoutFile gives the facts of a step that reads from a field, which tells nothing of a file even if the field names one.
func withoutFile(facts map[feed.Fact]ir.Expr) {
	for _, fact := range []feed.Fact{feed.Path, feed.FileName, feed.Extension, feed.Folder, feed.Modified} {
		facts[fact] = ir.Null(fact.Type())
	}
	facts[feed.Size], facts[feed.Hidden] = ir.Whole(0), ir.Bool(false)
}
