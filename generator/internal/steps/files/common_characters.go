package files

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// foreignCharacters gives a regular expression for the characters that a reader would not get back from a writer's file, or "" for
// none. It reports false where the two encodings do not even agree on ASCII and on the marks between values.
func foreignCharacters(writer, reader feed.Layout) (pattern string, hasCommonText bool) {
	written, _ := writer.Charset()
	read, _ := reader.Charset()
	writtenBytes, isNarrow := written.(*charmap.Charmap)
	readBytes, _ := read.(*charmap.Charmap)
	if written == read && !isNarrow {
		return "", true
	}
	if written != read && (!extendsASCII(written) || !extendsASCII(read) || !isASCII(writer.Delimiter)) {
		return "", false
	}
	var common []rune
	for b := range 256 {
		if writtenBytes != nil && readBytes != nil && writtenBytes.DecodeByte(byte(b)) == readBytes.DecodeByte(byte(b)) {
			common = append(common, writtenBytes.DecodeByte(byte(b)))
		} else if b < utf8.RuneSelf {
			common = append(common, rune(b))
		}
	}
	return "[^" + rangesOf(slices.DeleteFunc(common, func(r rune) bool { return r == utf8.RuneError })) + "]", true
}

func extendsASCII(charset encoding.Encoding) bool {
	narrow, isNarrow := charset.(*charmap.Charmap)
	return charset == unicode.UTF8 || isNarrow && narrow.DecodeByte('A') == 'A'
}

func rangesOf(characters []rune) string {
	slices.Sort(characters)
	var ranges strings.Builder
	for i, r := range characters {
		follows, isFollowed := i > 0 && characters[i-1] == r-1, i+1 < len(characters) && characters[i+1] == r+1
		if !follows {
			fmt.Fprintf(&ranges, `\x{%X}`, r)
		} else if !isFollowed {
			fmt.Fprintf(&ranges, `-\x{%X}`, r)
		}
	}
	return ranges.String()
}
