package feed

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Reader names one of Kettle's ways of splitting a file. They differ in many details.
type Reader string

// The readers. Names gives one row for each file, without opening it.
const (
	CSV     Reader = "csv"
	Text    Reader = "text"
	OldText Reader = "old text"
	Fixed   Reader = "fixed"
	Excel   Reader = "excel"
	Names   Reader = "names"
	XML     Reader = "xml"
	// Whole gives one row for each file, with its text.
	Whole Reader = "whole"
	// Properties and INI give one row for each key.
	Properties Reader = "properties"
	INI        Reader = "ini"
	// JSON gives the values that a path finds for each field.
	JSON Reader = "json"
	// Serialized is Kettle's own format, which intake does not read.
	Serialized Reader = "serialized"
)

// LineEnds says which line ends a reader expects. The zero value takes any.
type LineEnds string

// The strict line ends.
const (
	DOS  LineEnds = "dos"
	Unix LineEnds = "unix"
)

// Layout says how a file is split into rows of text. Manifests store it, so its keys must stay.
type Layout struct {
	Reader Reader  `json:"reader"`
	Fields []Field `json:"fields"`
	// Encoding is Java's name for the one that the step names. Where it names none, DefaultCharset holds, which is empty for UTF-8.
	Encoding       string `json:"encoding,omitempty"`
	DefaultCharset string `json:"default_charset,omitempty"`
	// Compression is empty, zip or gzip.
	Compression string   `json:"compression,omitempty"`
	LineEnds    LineEnds `json:"line_ends,omitempty"`
	// Delimiter is empty where fields have fixed positions. Enclosure and Escape are at most one byte.
	Delimiter string `json:"delimiter,omitempty"`
	Enclosure string `json:"enclosure,omitempty"`
	Escape    string `json:"escape,omitempty"`
	// SpansLines lets a row go on past a line end: for CSV in any field but the last, and for Text within an enclosure.
	SpansLines bool `json:"spans_lines,omitempty"`
	// CountsBytes is set where Text's positions are bytes, and LineFeeds where a line end may follow each record of Fixed.
	CountsBytes bool `json:"counts_bytes,omitempty"`
	LineFeeds   bool `json:"line_feeds,omitempty"`

	HeaderLines int `json:"header_lines,omitempty"`
	FooterLines int `json:"footer_lines,omitempty"`
	// Wraps counts the further lines of each row.
	Wraps int `json:"wraps,omitempty"`
	// PageRows, if set, is the rows between a header and a footer that repeat. TitleLines come before the first page.
	PageRows   int `json:"page_rows,omitempty"`
	TitleLines int `json:"title_lines,omitempty"`

	SkipsEmptyRows  bool     `json:"skips_empty_rows,omitempty"`
	StopsAtEmptyRow bool     `json:"stops_at_empty_row,omitempty"`
	Filters         []Filter `json:"filters,omitempty"`
	Limit           int64    `json:"limit,omitempty"`
	// KeepsEmptyText lands an empty value as it is, instead of as null.
	KeepsEmptyText bool `json:"keeps_empty_text,omitempty"`
	// ListsFolders is set where Names would give a row for a folder too. Intake refuses one.
	ListsFolders bool `json:"lists_folders,omitempty"`
	// Sheets lists the sheets to read. One with no name stands for all.
	Sheets []Sheet `json:"sheets,omitempty"`
	// Engine reads the spreadsheet. TakesXLSX is set where the user may give an .xlsx copy, whatever the engine.
	Engine    Engine `json:"engine,omitempty"`
	TakesXLSX bool   `json:"takes_xlsx,omitempty"`
	// XML is set for that reader. Section is the one that INI reads, or empty for all.
	XML     *XMLPaths `json:"xml,omitempty"`
	Section string    `json:"section,omitempty"`
	// JSON is set for that reader.
	JSON *JSONLayout `json:"json,omitempty"`
	// Facts are those that are landed besides UsualFacts.
	Facts []Fact `json:"facts,omitempty"`
}

// Field is one value of a row. Position counts from 0.
type Field struct {
	Name     string `json:"name"`
	Position int    `json:"position,omitempty"`
	Width    int    `json:"width,omitempty"`
	// Path finds the value in a document. AsMarkup is set where the value is the XML of the element that it finds.
	Path     string `json:"path,omitempty"`
	AsMarkup bool   `json:"as_markup,omitempty"`
}

// The Paths of the fields that hold a property's key and not its value, or a file's size and not its text.
const (
	PropertyKey = "key"
	FileSize    = "size"
)

// Filter drops the lines that hold a text, or with Keeps, those that no such filter finds. A negative position is any.
type Filter struct {
	Text     string `json:"text"`
	Position int    `json:"position"`
	Keeps    bool   `json:"keeps,omitempty"`
	Stops    bool   `json:"stops,omitempty"`
}

// Sheet is a sheet and its first cell, counted from 0.
type Sheet struct {
	Name   string `json:"name"`
	Row    int    `json:"row"`
	Column int    `json:"column"`
}

// Engine is the library through which Kettle reads a spreadsheet.
type Engine string

// The engines. POI reads .xlsx and .xls, JXL .xls, and ODS .ods.
const (
	POI Engine = ""
	JXL Engine = "jxl"
	ODS Engine = "ods"
)

// The types of a spreadsheet's cells, which land beside their text.
const (
	TextCell    = "text"
	NumberCell  = "number"
	DateCell    = "date"
	BooleanCell = "boolean"
)

// Places gives the index of the field that each column of a file fills, or -1. CSV goes by the names in the header first,
// and then pairs off what is left.
func (l Layout) Places(header []string) []int {
	places := slices.Repeat([]int{-1}, len(header))
	taken := make([]bool, len(l.Fields))
	place := func(column int, fits func(Field) bool) {
		for i := 0; i < len(l.Fields) && places[column] < 0; i++ {
			if !taken[i] && fits(l.Fields[i]) {
				places[column], taken[i] = i, true
			}
		}
	}
	if l.Reader == CSV && l.HeaderLines > 0 {
		for column, name := range header {
			place(column, func(field Field) bool { return strings.TrimPrefix(field.Name, "\ufeff") == name })
		}
	}
	for column := range header {
		place(column, func(Field) bool { return true })
	}
	return places
}

// InCharset gives a layout that names no encoding the default one of Kettle's Java.
func (l Layout) InCharset(name string) Layout {
	if charset, _ := Charset(name); l.Encoding == "" && charset != unicode.UTF8 {
		l.DefaultCharset = name
	}
	return l
}

// Charset is the encoding of the layout's text. The error is a gap.
func (l Layout) Charset() (encoding.Encoding, error) {
	return Charset(cmp.Or(l.Encoding, l.DefaultCharset))
}

// Charset finds an encoding by Java's name for it. The error is a gap.
func Charset(name string) (encoding.Encoding, error) {
	label := strings.TrimPrefix(strings.ToLower(name), "x-")
	switch strings.NewReplacer("-", "", "_", "").Replace(label) {
	case "", "utf8":
		return unicode.UTF8, nil
	case "iso88591":
		return charmap.ISO8859_1, nil // The web takes this name for Windows-1252.
	case "macroman":
		return charmap.Macintosh, nil
	}
	if charset, err := ianaindex.IANA.Encoding(label); err == nil && charset != nil {
		return charset, nil
	}
	if charset, err := htmlindex.Get(label); err == nil && charset != encoding.Replacement {
		return charset, nil
	}
	return nil, diag.Construct.Gapf("its encoding %s cannot be read", name)
}
