package split

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
)

const (
	// longestXMLToken bounds a tag, a comment or a run of text, and deepestXML the nesting of elements.
	longestXMLToken = 16 << 20
	deepestXML      = 1000
)

// xmlTokens reads XML in UTF-8 within bounds, and keeps each token as it was written.
type xmlTokens struct {
	decoder *xml.Decoder
	// read is the decoder's Token, or its RawToken, which leaves prefixes as they are and matches no tags.
	read   func() (xml.Token, error)
	source *bufio.Reader
	// pending holds what the decoder has read since the last token, which may be a byte more than the next.
	pending []byte
	// written is the last token. It is empty for the end of an element such as <a/>.
	written []byte
	depth   int
}

func newXMLTokens(source io.Reader) *xmlTokens {
	t := &xmlTokens{source: bufio.NewReader(source)}
	t.decoder = xml.NewDecoder(t)
	t.read = t.decoder.Token
	t.decoder.CharsetReader = func(string, io.Reader) (io.Reader, error) { return t, nil }
	return t
}

// ReadByte is what the decoder calls, since it then reads no further than it needs.
func (t *xmlTokens) ReadByte() (byte, error) {
	if len(t.pending) > longestXMLToken {
		return 0, fmt.Errorf("a tag or a text is longer than %d MB", longestXMLToken>>20)
	}
	b, err := t.source.ReadByte()
	if err == nil {
		t.pending = append(t.pending, b)
	}
	return b, err
}

func (t *xmlTokens) Read(buffer []byte) (int, error) { return t.source.Read(buffer) }

func (t *xmlTokens) next() (xml.Token, error) {
	t.pending = append(t.pending[:0], t.pending[len(t.written):]...)
	start := t.decoder.InputOffset()
	token, err := t.read()
	t.written = t.pending[:min(int(t.decoder.InputOffset()-start), len(t.pending))]
	switch token.(type) {
	case xml.StartElement:
		if t.depth++; t.depth > deepestXML {
			return nil, fmt.Errorf("its elements are nested more than %d deep", deepestXML)
		}
	case xml.EndElement:
		t.depth--
	}
	return token, err
}

func (t *xmlTokens) line() int {
	line, _ := t.decoder.InputPos()
	return line
}
