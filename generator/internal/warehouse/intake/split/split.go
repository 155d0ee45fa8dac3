// Package split cuts data files into rows of text as Kettle's readers do, oddities included: a row that differs from
// Kettle's is a wrong row, even where Kettle's is the stranger one.
package split

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// longestRow bounds memory where an enclosure is never closed.
const longestRow = 1 << 20

// Row is valid until the next one. A nil value is null.
type Row struct {
	Values [][]byte
	// CellTypes, Sheet and SheetRow are set for a spreadsheet. StartsSheet marks the first row that a sheet gives.
	CellTypes   []string
	Sheet       string
	SheetRow    int
	StartsSheet bool
}

// Report is what a file held besides its rows.
type Report struct {
	// Filtered counts the lines that the step's filters dropped.
	Filtered int64
	// Header holds the names in the file's header, if it has one that can be split.
	Header []string
	// Unclosed is the line at which an enclosure opens that never closes. Kettle drops all from there on.
	Unclosed int
}

// Refusal is a file on which Kettle fails, or that cannot be read as the layout says.
type Refusal struct {
	Line   int
	Reason string
}

func (r *Refusal) Error() string {
	if r.Line > 0 {
		return fmt.Sprintf("line %d: %s", r.Line, r.Reason)
	}
	return r.Reason
}

func refuse(line int, format string, args ...any) error {
	return &Refusal{line, fmt.Sprintf(format, args...)}
}

const notDOS = "it does not end in CR LF, and the step's format is DOS"

// Splitter splits the files of one batch, in order.
type Splitter struct {
	Layout feed.Layout
	Emit   func(*Row) error
	// Progress is written what is read of each file.
	Progress io.Writer

	row    Row
	report Report
	// taken counts what Kettle holds against the step's limit, over all files.
	taken int64
	// namespaces are those of all XML files so far.
	namespaces xpath.Namespaces
}

// File splits one file. The error is a *Refusal where the file is at fault, and else that of Emit or of the disk.
func (s *Splitter) File(file *os.File) (Report, error) {
	s.report, s.row = Report{}, Row{Values: make([][]byte, len(s.Layout.Fields))}
	source, err := s.unpacked(file)
	if err != nil {
		return Report{}, err
	}
	charset, err := s.Layout.Charset()
	if err != nil {
		return Report{}, err
	}
	buffered := bufio.NewReaderSize(source, 1<<16)
	switch s.Layout.Reader {
	case feed.CSV:
		skipMark(buffered)
		err = s.csv(decoded(s.checked(buffered, charset), charset))
	case feed.Text:
		if marked := skipMark(buffered); marked != nil {
			err = s.text(decoded(buffered, marked), charset)
		} else {
			err = s.text(decoded(s.checked(buffered, charset), charset), charset)
		}
	case feed.OldText:
		err = s.text(decoded(s.checked(buffered, charset), charset), charset)
	case feed.Fixed:
		err = s.fixed(bufio.NewReader(s.checked(buffered, charset)), charset)
	case feed.Excel:
		err = s.spreadsheet(file)
	case feed.XML:
		err = s.xml(buffered)
	case feed.Properties, feed.INI:
		err = s.properties(buffered, charset)
	case feed.JSON:
		err = s.json(file, buffered)
	case feed.Whole:
		err = s.whole(s.checked(buffered, charset), charset)
	case feed.Names:
		if s.taken++; s.Layout.Limit == 0 || s.taken <= s.Layout.Limit {
			err = s.Emit(&s.row)
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zip.ErrChecksum) {
		err = refuse(0, "it is cut short or damaged")
	}
	return s.report, err
}

// unpacked opens a compressed file. Of a zip archive, Kettle reads the first entry only.
func (s *Splitter) unpacked(file *os.File) (io.Reader, error) {
	source := io.TeeReader(file, s.Progress)
	switch s.Layout.Compression {
	case "gzip":
		unzipped, err := gzip.NewReader(source)
		if err != nil {
			return nil, refuse(0, "it is no gzip file")
		}
		return unzipped, nil
	case "zip":
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		archive, err := zip.NewReader(file, info.Size())
		if err != nil || len(archive.File) == 0 {
			return nil, refuse(0, "it is no zip file, or an empty one")
		}
		return archive.File[0].Open()
	}
	return source, nil
}

var byteOrderMarks = []struct {
	mark    string
	charset encoding.Encoding
}{
	{"\xef\xbb\xbf", unicode.UTF8},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
}

// skipMark passes over a byte order mark, and returns the encoding that it stands for, or nil.
func skipMark(source *bufio.Reader) encoding.Encoding {
	start, _ := source.Peek(3) // An error comes again with the next read.
	for _, known := range byteOrderMarks {
		if bytes.HasPrefix(start, []byte(known.mark)) {
			_, _ = source.Discard(len(known.mark))
			return known.charset
		}
	}
	return nil
}

// decoded gives UTF-8. What claims to be UTF-8 already is checked value by value, which is quicker.
func decoded(source io.Reader, charset encoding.Encoding) io.Reader {
	if charset == unicode.UTF8 {
		return source
	}
	return transform.NewReader(source, charset.NewDecoder())
}

// emit hands on the current row. Like Java, it puts U+FFFD for bytes that are no UTF-8, where the step itself names that encoding.
func (s *Splitter) emit() error {
	for i, text := range s.row.Values {
		if len(text) == 0 && !s.Layout.KeepsEmptyText {
			s.row.Values[i] = nil
		} else if !utf8.Valid(text) {
			s.row.Values[i], _ = unicode.UTF8.NewDecoder().Bytes(text) // It replaces, and never fails.
		}
	}
	return s.Emit(&s.row)
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// scanner cuts a stream with a function that is told whether the stream has ended.
func scanner(source io.Reader, cut bufio.SplitFunc) *bufio.Scanner {
	s := bufio.NewScanner(source)
	s.Buffer(make([]byte, 1<<18), longestRow)
	s.Split(cut)
	return s
}

func scanError(s *bufio.Scanner, line int) error {
	if errors.Is(s.Err(), bufio.ErrTooLong) {
		return tooLong(line)
	}
	return s.Err()
}

func tooLong(line int) error {
	return refuse(line, "the row is longer than %d MB; is an enclosure left open?", longestRow>>20)
}
