package split

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/richardlehane/mscfb"
	"golang.org/x/text/encoding"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

var compoundFileMark = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

// xls is a workbook of Excel 97 to 2003. Its texts are held in memory, and one sheet's wanted columns, since cells may come in any order.
type xls struct {
	stream  io.ReadSeeker
	layout  feed.Layout
	charset encoding.Encoding
	epoch   time.Time

	names   []string
	offsets []int64
	texts   []cell
	// formatOf gives each style's format, and isDate says which of the workbook's own formats show a date.
	formatOf []int
	isDate   map[int]bool
}

func openXLS(file io.ReaderAt, layout feed.Layout) (workbook, error) {
	book := &xls{layout: layout, epoch: epoch1900, isDate: map[int]bool{}}
	container, err := mscfb.New(file)
	if err != nil {
		return nil, refuse(0, "%v", errDamaged)
	}
	for _, entry := range container.File {
		switch name := strings.ToLower(entry.Name); {
		case len(entry.Path) > 0:
		case name == "encryptedpackage":
			return nil, refuse(0, hasPassword)
		case name == "workbook", name == "book" && book.stream == nil:
			book.stream = entry
		}
	}
	if book.stream == nil {
		return nil, refuse(0, "it is an Office document, but no workbook")
	}
	if book.charset, err = layout.Charset(); err != nil {
		return nil, err
	}
	return book, book.readGlobals(&xlsRecords{source: bufio.NewReader(book.stream)})
}

const hasPassword = "it is encrypted; save it without a password or protection"

func (w *xls) Close() error { return nil }

func (w *xls) sheetNames() []string { return w.names }

func (w *xls) readGlobals(r *xlsRecords) error {
	const excel97, worksheet = 0x0600, 0
	if (r.next() != bofRecord || r.short() != excel97) && r.err == nil {
		return refuse(0, "it is from before Excel 97; save it again with a later one")
	}
	for kind := r.next(); kind != eofRecord && r.err == nil; kind = r.next() {
		switch kind {
		case filePassRecord:
			return refuse(0, hasPassword)
		case date1904Record:
			if r.short() == 1 {
				w.epoch = epoch1904
			}
		case boundSheetRecord:
			offset, _, sheetType := r.whole(4), r.byte(), r.byte()
			name := w.textCell(r.text(int(r.byte())))
			if name.fault != "" {
				return refuse(0, "the name of a sheet %s", name.fault)
			} else if sheetType == worksheet {
				w.names, w.offsets = append(w.names, name.text), append(w.offsets, int64(offset))
			}
		case formatRecord:
			id := r.short()
			format, _ := r.text(r.short())
			if w.isDate[id] = isDateForPOI(format); w.layout.Engine == feed.JXL {
				w.isDate[id] = isDateForJXL(format)
			}
		case xfRecord:
			r.skip(2)
			w.formatOf = append(w.formatOf, r.short())
		case sstRecord:
			r.skip(4)
			for count := r.whole(4); count > 0 && r.err == nil; count-- {
				w.texts = append(w.texts, w.textCell(r.text(r.short())))
			}
		}
	}
	if r.err != nil {
		return refuse(0, "%v", r.err)
	}
	return nil
}

// textCell follows JXL, which takes a text of one byte a character to be in the step's encoding, although it is Latin-1.
func (w *xls) textCell(text string, narrow []byte) cell {
	if narrow == nil || w.layout.Engine != feed.JXL {
		return cell{text: text, kind: feed.TextCell}
	}
	decoded, _ := w.charset.NewDecoder().Bytes(narrow) // It replaces what it cannot decode.
	if w.layout.Encoding == "" && bytes.ContainsRune(decoded, utf8.RuneError) {
		return cell{fault: "is not " + cmp.Or(w.layout.DefaultCharset, "UTF-8") + ", and the step names no encoding; set kettle.charset to the default charset of Kettle's Java"}
	}
	return cell{text: string(decoded), kind: feed.TextCell}
}

func (w *xls) numberCell(number float64, style int) cell {
	isDate := style < len(w.formatOf) && (isBuiltInDate(w.formatOf[style]) || w.isDate[w.formatOf[style]])
	if isDate && (number >= 0 || w.layout.Engine == feed.JXL) {
		return dateCell(number, w.epoch, w.layout.Engine)
	}
	return cell{text: strconv.FormatFloat(number, 'g', -1, 64), kind: feed.NumberCell}
}

func (w *xls) truthCell(truth byte, isError bool) cell {
	if isError {
		return cell{isError: w.layout.Engine == feed.JXL}
	}
	return cell{text: strconv.FormatBool(truth == 1), kind: feed.BooleanCell}
}

func (w *xls) rows(sheet, width int) iter.Seq2[[]cell, error] {
	return func(yield func([]cell, error) bool) {
		if _, err := w.stream.Seek(w.offsets[sheet], io.SeekStart); err != nil {
			yield(nil, errDamaged)
			return
		}
		s := &xlsSheet{xls: w, xlsRecords: &xlsRecords{source: bufio.NewReader(w.stream)}, width: width}
		if s.read(); s.err != nil {
			yield(nil, s.err)
			return
		}
		for _, row := range s.cells {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// xlsSheet gathers the cells of one sheet.
type xlsSheet struct {
	*xls
	*xlsRecords
	width int
	cells [][]cell
	// row and column are those of the last cell.
	row, column int
}

func (s *xlsSheet) read() {
	const mostRows = 1 << 16
	if s.next() != bofRecord {
		s.err = errDamaged
	}
	// A chart within the sheet has a start, an end and cells of its own.
	for depth := 1; depth > 0 && s.err == nil; {
		switch kind := s.next(); {
		case kind == bofRecord:
			depth++
		case kind == eofRecord:
			depth--
		case depth > 1:
		case kind == dimensionsRecord && s.layout.Engine == feed.JXL:
			s.skip(4)
			s.growTo(int(min(s.whole(4), mostRows)))
		case kind == rowRecord && s.layout.Engine == feed.POI:
			s.growTo(s.short() + 1)
		case kind == stringRecord:
			s.put(s.textCell(s.text(s.short())))
		default:
			s.readCell(kind)
		}
	}
}

func (s *xlsSheet) growTo(count int) {
	s.cells = append(s.cells, make([][]cell, max(count-len(s.cells), 0))...)
}

func (s *xlsSheet) put(c cell) {
	s.growTo(s.row + 1)
	s.cells[s.row] = withCell(s.cells[s.row], s.column, s.width, c)
}

func (s *xlsSheet) readCell(kind int) {
	switch kind {
	case blankRecord, mulBlankRecord, numberRecord, rkRecord, mulRkRecord, labelRecord, labelSstRecord, boolErrRecord, formulaRecord:
		s.row, s.column = s.short(), s.short()
		s.growTo(s.row + 1)
	default:
		return
	}
	switch style := s.short(); kind {
	case numberRecord:
		s.put(s.numberCell(math.Float64frombits(s.whole(8)), style))
	case rkRecord:
		s.put(s.numberCell(s.rk(), style))
	case mulRkRecord:
		// The last two bytes are not a style, but the last column.
		for ; s.left >= 4 && s.err == nil; s.column, style = s.column+1, s.short() {
			s.put(s.numberCell(s.rk(), style))
		}
	case labelRecord:
		s.put(s.textCell(s.text(s.short())))
	case labelSstRecord:
		if i := s.whole(4); i < uint64(len(s.texts)) {
			s.put(s.texts[i])
		} else {
			s.err = errDamaged
		}
	case boolErrRecord:
		s.put(s.truthCell(s.byte(), s.byte() == 1))
	case formulaRecord:
		// A result that is no number is marked in its last bytes. A text follows in a record of its own.
		const isTruth, isError = 1, 2
		if result := s.whole(8); result>>48 != 0xFFFF {
			s.put(s.numberCell(math.Float64frombits(result), style))
		} else if byte(result) == isTruth || byte(result) == isError {
			s.put(s.truthCell(byte(result>>16), byte(result) == isError))
		}
	}
}
