package split

import (
	"io"
	"iter"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// xlsx is a workbook of Excel 2007 or later, which is held in memory.
type xlsx struct {
	*excelize.File
	epoch time.Time
	// isDate says which styles show a number as a date.
	isDate map[int]bool
}

func openXLSX(source io.Reader) (workbook, error) {
	file, err := excelize.OpenReader(source, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, refuse(0, "it is no .xlsx workbook: %v", err)
	}
	book := &xlsx{File: file, epoch: epoch1900, isDate: map[int]bool{}}
	if properties, err := file.GetWorkbookProps(); err == nil && properties.Date1904 != nil && *properties.Date1904 {
		book.epoch = epoch1904
	}
	return book, nil
}

func (w *xlsx) sheetNames() []string { return w.GetSheetList() }

func (w *xlsx) rows(sheet, _ int) iter.Seq2[[]cell, error] {
	return func(yield func([]cell, error) bool) {
		name := w.sheetNames()[sheet]
		rows, err := w.Rows(name)
		if err != nil {
			yield(nil, err)
			return
		}
		defer rows.Close()
		for number := 1; rows.Next(); number++ {
			texts, err := rows.Columns(excelize.Options{RawCellValue: true})
			cells := make([]cell, len(texts))
			for column := 0; column < len(texts) && err == nil; column++ {
				cells[column], err = w.cell(name, column+1, number, texts[column])
			}
			if !yield(cells, err) {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(nil, err)
		}
	}
}

func (w *xlsx) cell(sheet string, column, row int, raw string) (cell, error) {
	if raw == "" {
		return cell{}, nil
	}
	name, err := excelize.CoordinatesToCellName(column, row)
	if err != nil {
		return cell{}, err
	}
	switch stored, err := w.GetCellType(sheet, name); {
	case err != nil, stored == excelize.CellTypeError:
		return cell{}, err
	case stored == excelize.CellTypeBool:
		return cell{text: strconv.FormatBool(raw == "1"), kind: feed.BooleanCell}, nil
	case stored != excelize.CellTypeUnset && stored != excelize.CellTypeNumber:
		return cell{text: raw, kind: feed.TextCell}, nil
	}
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return cell{}, err
	}
	isDate, err := w.showsDate(sheet, name)
	if !isDate || number < 0 {
		return cell{text: raw, kind: feed.NumberCell}, err
	}
	return dateCell(number, w.epoch, feed.POI), nil
}

func (w *xlsx) showsDate(sheet, cell string) (bool, error) {
	id, err := w.GetCellStyle(sheet, cell)
	if isDate, known := w.isDate[id]; known || err != nil || id == 0 {
		return isDate, err
	}
	style, err := w.GetStyle(id)
	if err != nil {
		return false, err
	}
	w.isDate[id] = isBuiltInDate(style.NumFmt)
	if style.CustomNumFmt != nil {
		w.isDate[id] = isDateForPOI(*style.CustomNumFmt)
	}
	return w.isDate[id], nil
}
