package split

import (
	"archive/zip"
	"bytes"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// largestWorkbook bounds an .xls or .xlsx file, since its texts are held in memory.
const largestWorkbook = 256 << 20

// workbook is a spreadsheet file as one of Kettle's engines sees it.
type workbook interface {
	io.Closer
	sheetNames() []string
	// rows gives a sheet's rows from the first, with the empty ones that the engine counts. A row is valid until the next.
	// Of the cells from width on, it need give only the first that is filled.
	rows(sheet, width int) iter.Seq2[[]cell, error]
}

// cell holds a value in a form that SQL can cast. A formula has the value that was last saved.
type cell struct {
	text, kind string
	// isError marks a cell without a value that still keeps its row from being empty.
	isError bool
	// fault says why the cell cannot be read. It matters only if Kettle looks at the cell.
	fault string
}

func (c cell) isFilled() bool { return c.text != "" || c.isError || c.fault != "" }

// withCell puts a cell into a row, as workbook.rows gives it.
func withCell(row []cell, column, width int, c cell) []cell {
	column = min(column, width)
	if !c.isFilled() || column == width && len(row) > width {
		return row
	}
	row = append(row, make([]cell, max(column+1-len(row), 0))...)
	row[column] = c
	return row
}

func (s *Splitter) spreadsheet(file *os.File) error {
	book, err := s.openWorkbook(file)
	if err != nil {
		return err
	}
	defer book.Close()
	s.row.CellTypes = make([]string, len(s.row.Values))
	names := book.sheetNames()
	for _, sheet := range wantedSheets(s.Layout.Sheets, names) {
		isWanted := func(name string) bool {
			return name == sheet.Name || s.Layout.Engine == feed.POI && strings.EqualFold(name, sheet.Name)
		}
		// Kettle passes over a sheet that is not there.
		if i := slices.IndexFunc(names, isWanted); i >= 0 {
			sheet.Name = names[i]
			if err := s.sheet(book.rows(i, sheet.Column+len(s.row.Values)), sheet); err != nil {
				return err
			}
		}
	}
	return nil
}

// openWorkbook goes by what the file holds, whatever it is called.
func (s *Splitter) openWorkbook(file *os.File) (workbook, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	start := make([]byte, len(compoundFileMark))
	_, _ = file.ReadAt(start, 0) // A file that is too short is no workbook.
	archive, _ := zip.NewReader(file, info.Size())
	content, engine := odsContent(archive), s.Layout.Engine
	switch {
	case engine == feed.ODS && content != nil:
		return openODS(content)
	case info.Size() > largestWorkbook:
		return nil, refuse(0, "it is larger than %d MB; save its sheets as CSV", largestWorkbook>>20)
	case engine != feed.ODS && bytes.Equal(start, compoundFileMark):
		return openXLS(file, s.Layout)
	case archive != nil && content == nil && (engine == feed.POI || s.Layout.TakesXLSX):
		return openXLSX(io.TeeReader(file, s.Progress))
	}
	wanted := map[feed.Engine]string{feed.POI: ".xlsx or .xls", feed.JXL: ".xls", feed.ODS: ".ods"}[engine]
	return nil, refuse(0, "it is no %s workbook, which is what the step's spreadsheet type reads", wanted)
}

func wantedSheets(listed []feed.Sheet, names []string) []feed.Sheet {
	if len(listed) > 1 || len(listed) == 1 && listed[0].Name != "" {
		return listed
	}
	var start feed.Sheet
	if len(listed) == 1 {
		start = listed[0]
	}
	all := make([]feed.Sheet, len(names))
	for i, name := range names {
		all[i] = feed.Sheet{Name: name, Row: start.Row, Column: start.Column}
	}
	return all
}

func (s *Splitter) sheet(rows iter.Seq2[[]cell, error], sheet feed.Sheet) error {
	layout, number := s.Layout, 0
	s.row.Sheet, s.row.StartsSheet = sheet.Name, true
	for cells, err := range rows {
		if number++; err != nil {
			return refuse(0, "its sheet %s cannot be read: %v", sheet.Name, err)
		}
		own := cells[min(sheet.Column, len(cells)):]
		if number == sheet.Row+layout.HeaderLines && layout.HeaderLines > 0 && s.report.Header == nil {
			for _, name := range own {
				s.report.Header = append(s.report.Header, name.text)
			}
		}
		if number <= sheet.Row+layout.HeaderLines {
			continue
		}
		if layout.Limit > 0 && s.taken >= layout.Limit {
			break
		}
		first := slices.IndexFunc(cells, cell.isFilled)
		clear(s.row.Values)
		clear(s.row.CellTypes)
		for column, c := range cells {
			i := column - sheet.Column
			isField := i >= 0 && i < len(s.row.Values)
			if c.fault != "" && (isField || column == first && layout.Engine == feed.ODS) {
				return refuse(number, "a cell of the sheet %s %s", sheet.Name, c.fault)
			}
			if isField && c.text != "" {
				s.row.Values[i], s.row.CellTypes[i] = []byte(c.text), c.kind
			}
		}
		if first >= 0 || !layout.SkipsEmptyRows {
			s.row.SheetRow, s.taken = number, s.taken+1
			if err := s.emit(); err != nil {
				return err
			}
			s.row.StartsSheet = false
		}
		if first < 0 && layout.StopsAtEmptyRow {
			break
		}
	}
	return nil
}
