package catalog

import (
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a script as editors and dump tools save it: perhaps in UTF-16, or with carriage returns alone for line ends.
func ReadText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	var text strings.Builder
	if info, err := file.Stat(); err == nil {
		text.Grow(int(info.Size()))
	}
	if _, err = io.Copy(&text, transform.NewReader(file, unicode.BOMOverride(transform.Nop))); strings.Contains(text.String(), "\n") {
		return text.String(), err
	}
	return strings.ReplaceAll(text.String(), "\r", "\n"), err
}
