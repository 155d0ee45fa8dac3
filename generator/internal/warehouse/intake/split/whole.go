package split

import (
	"io"
	"strconv"

	"golang.org/x/text/encoding"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// whole gives a file as one row. As in Kettle, a byte order mark stays in the text.
func (s *Splitter) whole(source io.Reader, charset encoding.Encoding) error {
	content, err := io.ReadAll(io.LimitReader(source, longestRow+1))
	switch {
	case err != nil:
		return err
	case len(content) > longestRow:
		return refuse(0, "it is larger than %d MB", longestRow>>20)
	case len(content) == 0 && s.Layout.SkipsEmptyRows, s.isFull():
		return nil
	}
	text, _ := charset.NewDecoder().Bytes(content) // It replaces what it cannot decode.
	for i, field := range s.Layout.Fields {
		if s.row.Values[i] = append([]byte{}, text...); field.Path == feed.FileSize {
			s.row.Values[i] = []byte(strconv.Itoa(len(content)))
		}
	}
	s.taken++
	return s.emit()
}
