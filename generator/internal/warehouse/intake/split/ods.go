package split

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

const (
	officeNamespace = "urn:oasis:names:tc:opendocument:xmlns:office:1.0"
	tableNamespace  = "urn:oasis:names:tc:opendocument:xmlns:table:1.0"
	textNamespace   = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"

	// mostODSRows is the most that LibreOffice has. A few bytes could ask for any number.
	mostODSRows = 1 << 24
)

// ods is an OpenDocument workbook as ODFDOM sees it. It is read as a stream, once for each sheet.
type ods struct {
	content *zip.File
	names   []string
}

// odsContent finds the cells of an OpenDocument file, or nil.
func odsContent(archive *zip.Reader) *zip.File {
	if archive == nil {
		return nil
	}
	if i := slices.IndexFunc(archive.File, func(file *zip.File) bool { return file.Name == "content.xml" }); i >= 0 {
		return archive.File[i]
	}
	return nil
}

func openODS(content *zip.File) (workbook, error) {
	book := &ods{content: content}
	err := book.eachSheet(func(r *odsReader, sheet xml.StartElement) error {
		book.names = append(book.names, attribute(sheet, tableNamespace, "name"))
		return r.skip()
	})
	if err != nil {
		return nil, refuse(0, "it is damaged, or has a password: %v", err)
	}
	return book, nil
}

func (w *ods) Close() error { return nil }

func (w *ods) sheetNames() []string { return w.names }

func (w *ods) eachSheet(read func(*odsReader, xml.StartElement) error) error {
	content, err := w.content.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	r := &odsReader{tokens: newXMLTokens(content)}
	for {
		token, err := r.tokens.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok && start.Name == (xml.Name{Space: tableNamespace, Local: "table"}) {
			err = read(r, start)
		}
		if err != nil {
			return err
		}
	}
}

var errEnough = errors.New("no more rows are wanted")

func (w *ods) rows(sheet, width int) iter.Seq2[[]cell, error] {
	return func(yield func([]cell, error) bool) {
		err := w.eachSheet(func(r *odsReader, _ xml.StartElement) error {
			if sheet--; sheet >= 0 {
				return r.skip()
			}
			r.width, r.yield = width, yield
			return cmp.Or(r.children(r.sheetPart), errEnough)
		})
		if !errors.Is(err, errEnough) {
			yield(nil, err)
		}
	}
}

type odsReader struct {
	tokens *xmlTokens
	width  int
	yield  func([]cell, error) bool
	// columns counts the sheet's declared columns, and rows its rows so far.
	columns, rows int
	// heldBack counts the last rows that have no text. They are rows only if one with text follows.
	heldBack int
}

func attribute(element xml.StartElement, namespace, name string) string {
	for _, own := range element.Attr {
		if own.Name == (xml.Name{Space: namespace, Local: name}) {
			return own.Value
		}
	}
	return ""
}

func repeats(element xml.StartElement, namespace, name string) int {
	count, err := strconv.ParseInt(attribute(element, namespace, name), 10, 32)
	if err != nil {
		return 1
	}
	return int(max(count, 0))
}

// children reads to the end of the current element. The function must read each child to its end.
func (r *odsReader) children(read func(xml.StartElement) error) error {
	for {
		token, err := r.tokens.next()
		switch token := token.(type) {
		case xml.StartElement:
			err = read(token)
		case xml.EndElement:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (r *odsReader) skip() error { return r.children(func(xml.StartElement) error { return r.skip() }) }

// sheetPart passes over groups of rows and of columns, as ODFDOM does.
func (r *odsReader) sheetPart(part xml.StartElement) error {
	switch part.Name.Local {
	case "table-header-rows", "table-header-columns":
		return r.children(r.sheetPart)
	case "table-column":
		r.columns += repeats(part, tableNamespace, "number-columns-repeated")
	case "table-row":
		return r.row(repeats(part, tableNamespace, "number-rows-repeated"))
	}
	return r.skip()
}

func (r *odsReader) row(count int) error {
	var cells []cell
	column, trailing, hasText := 0, 0, false
	err := r.children(func(element xml.StartElement) error {
		var text strings.Builder
		hasChildren, err := r.text(&text)
		span := repeats(element, tableNamespace, "number-columns-repeated")
		for i := 0; i < span && (i == 0 || column+i <= r.width); i++ {
			cells = withCell(cells, column+i, r.width, odsCell(element, text.String()))
		}
		if column += span; element.Name.Local == "table-cell" && hasChildren {
			trailing, hasText = 0, true
		} else if element.Name.Local == "table-cell" {
			trailing += span
		}
		return err
	})
	// Kettle finds a row's length from the end: the sheet's columns, less the last cells that have no text.
	cells = cells[:min(max(r.columns-trailing, 0), len(cells))]
	switch r.rows += count; {
	case err != nil:
		return err
	case !hasText:
		r.heldBack += count
		return nil
	case r.rows > mostODSRows:
		return fmt.Errorf("it has more than %d rows", mostODSRows)
	}
	for ; r.heldBack > 0; r.heldBack-- {
		if !r.yield(nil, nil) {
			return errEnough
		}
	}
	for range count {
		if !r.yield(cells, nil) {
			return errEnough
		}
	}
	return nil
}

// text reads to the end of the current element. Nothing comes between paragraphs, and a cell's comment is part of its text.
func (r *odsReader) text(text *strings.Builder) (hasChildren bool, err error) {
	for ; err == nil; hasChildren = true {
		var token xml.Token
		switch token, err = r.tokens.next(); token := token.(type) {
		case xml.EndElement:
			return hasChildren, nil
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			mark := map[string]string{"s": " ", "tab": "\t", "line-break": "\n"}[token.Name.Local]
			text.WriteString(strings.Repeat(mark, min(repeats(token, textNamespace, "c"), longestRow+1)))
			_, err = r.text(text)
		}
		if text.Len() > longestRow {
			return false, fmt.Errorf("a cell is longer than %d MB", longestRow>>20)
		}
	}
	return false, err
}

func odsCell(element xml.StartElement, text string) cell {
	value := func(name string) string { return attribute(element, officeNamespace, name) }
	switch kind := value("value-type"); kind {
	case "string":
		return cell{text: text, kind: feed.TextCell}
	case "boolean":
		return cell{text: strconv.FormatBool(strings.EqualFold(value("boolean-value"), "true")), kind: feed.BooleanCell}
	case "float":
		if number, err := strconv.ParseFloat(value("value"), 64); err == nil {
			return cell{text: strconv.FormatFloat(number, 'g', -1, 64), kind: feed.NumberCell}
		}
	case "date":
		// ODFDOM drops the time of day.
		day, _, _ := strings.Cut(value("date-value"), "T")
		if _, err := time.Parse(time.DateOnly, day); err == nil {
			return cell{text: day + " 00:00:00.000", kind: feed.DateCell}
		}
	case "currency", "percentage", "time":
		return cell{fault: "is formatted as " + kind + ", on which Kettle's reader of .ods fails too"}
	default:
		return cell{}
	}
	return cell{fault: "has no value of its type"}
}
