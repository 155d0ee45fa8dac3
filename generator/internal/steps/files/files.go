// Package files holds the rules of the steps and job entries that read, write, look for and move data files.
//
// A reader declares its files and their layout, by which `ekos-gen intake` lands them as text. Its lowering gives that
// text its types.
package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "Files"

// Rules returns the family's rules.
func Rules() []rules.Rule {
	return []rules.Rule{
		csvInput, textInput, fixedInput, excelInput, xmlInput, addXML, propertyInput, fileNames, textOutput, excelOutput, excelWriter, serialize, deserialize,
		wholeFile, jsonInput, jsonOutput,
		fileExists, fileExistsStep, waitForFile, folderIsEmpty, moveFiles, deleteFiles, bringFiles,
	}
}

var (
	varchar = ir.Varchar.Type()
	empty   = ir.Text("")
)

// expander expands the settings that must be known when generating, and keeps the first gap.
type expander struct {
	step *rules.Step
	err  error
}

func (e *expander) expand(text string) string {
	expanded, err := e.step.Variables.Expand(text)
	e.err = cmp.Or(e.err, err)
	return expanded
}

func (e *expander) setting(path string) string { return e.expand(e.step.Settings.Text(path)) }

// sourceOf expands a path and its wildcards. The error is a gap.
func sourceOf(step *rules.Step, source feed.Source) (feed.Source, error) {
	e := expander{step: step}
	source.Path, e.err = step.Variables.Require(source.Path)
	source.Wildcard, source.Exclude = e.expand(source.Wildcard), e.expand(source.Exclude)
	return source, cmp.Or(e.err, fileset.Validate(source))
}

// oneFile is the read of a step that names a single file, which must exist.
func oneFile(step *rules.Step, name string, layout feed.Layout) feed.Read {
	source, err := sourceOf(step, feed.Source{Path: name, Required: true})
	if name == "" {
		err = diag.KettleFails.Gapf("it names no file")
	}
	return feed.Read{Sources: []feed.Source{source}, Layout: layout, Unlandable: gapOf(err)}
}

// listedFiles is the read of a step with a grid of files, whose columns Kettle saves side by side.
func listedFiles(step *rules.Step, layout feed.Layout, mayBeMissing bool) feed.Read {
	settings := step.Settings
	read := feed.Read{Layout: layout}
	settings.Ignore("accept_field", "accept_stepname", "add_to_result_filenames",
		"file/name", "file/filemask", "file/exclude_filemask", "file/file_required", "file/include_subfolders")
	if settings.Flag("accept_filenames") {
		read.NamedBy, read.MayBeMissing = cmp.Or(settings.Text("accept_field"), "filename"), mayBeMissing
		return read
	}
	for i, name := range settings.All("file/name") {
		cell := func(tag string) string {
			if column := settings.All("file/" + tag); i < len(column) {
				return column[i].Own()
			}
			return ""
		}
		source, err := sourceOf(step, feed.Source{
			Path: name.Own(), Wildcard: cell("filemask"), Exclude: cell("exclude_filemask"),
			Subfolders: strings.EqualFold(cell("include_subfolders"), "Y"), Required: strings.EqualFold(cell("file_required"), "Y") && !mayBeMissing,
		})
		if read.Unlandable = cmp.Or(read.Unlandable, gapOf(err)); source.Path != "" {
			read.Sources = append(read.Sources, source)
		}
	}
	if len(read.Sources) == 0 {
		read.Unlandable = cmp.Or(read.Unlandable, diag.Construct.Gapf("it names no file"))
	}
	return read
}

func gapOf(err error) *diag.Gap {
	if err == nil {
		return nil
	}
	return diag.AsGap(err)
}

// declare makes the step a reader of files. The error is a gap.
func declare(step *rules.Step, read feed.Read) error {
	read.Layout = read.Layout.InCharset(step.Values.Charset)
	step.Declared.IsSource, step.Declared.Files.Reads = true, &read
	layout := read.Layout
	_, err := layout.Charset()
	switch {
	case len(layout.Fields) == 0 && layout.Reader != feed.Names:
		return diag.Construct.Gapf("it lists no fields")
	case slices.ContainsFunc(layout.Fields, func(field feed.Field) bool { return field.Name == "" }):
		return diag.KettleFails.Gapf("one of its fields has no name")
	case len(layout.Enclosure) > 1 && !onlyCountsEnclosures(layout) || len(layout.Escape) > 1:
		return diag.Construct.Gapf("its enclosure or escape is not one ASCII character")
	}
	return err
}

// onlyCountsEnclosures holds for fields at fixed positions, where enclosures just tell whether a row goes on in the next line.
func onlyCountsEnclosures(layout feed.Layout) bool {
	return (layout.Reader == feed.Text || layout.Reader == feed.OldText) && layout.Delimiter == "" && isASCII(layout.Enclosure)
}

func lineEnds(format string) feed.LineEnds {
	if ends := feed.LineEnds(strings.ToLower(format)); ends == feed.DOS || ends == feed.Unix {
		return ends
	}
	return ""
}

func lines(present bool, count int) int {
	if !present {
		return 0
	}
	return max(count, 0)
}
