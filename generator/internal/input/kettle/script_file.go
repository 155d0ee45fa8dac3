package kettle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// TextAt reads a file of the package, such as a SQL script. It finds none that is outside the package or holds a password.
// Bytes that are not in the charset of its byte order mark, or else the given one, become U+FFFD, as they do in Java.
func (p *Package) TextAt(expanded string, charset encoding.Encoding) (text string, found bool) {
	content, found := p.decodedAt(expanded, charset)
	if !found {
		return "", false
	}
	text, altered := redact(string(withLineFeeds(content)), plainText)
	return text, !altered
}

// BytesAt reads a file of the package with any secrets that it holds, so none of it may be shown.
func (p *Package) BytesAt(expanded string) (content []byte, found bool) {
	return p.decodedAt(expanded, encoding.Nop)
}

func (p *Package) decodedAt(expanded string, charset encoding.Encoding) (content []byte, found bool) {
	_, file := p.openAt(expanded)
	if file == nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	content, err := readAll(transform.NewReader(file, unicode.BOMOverride(charset.NewDecoder())), 0)
	return content, err == nil
}

// openAt gives nil if the expanded path is not that of a readable file in the package.
func (p *Package) openAt(expanded string) (local string, file *os.File) {
	local, ok := p.LocalPath(expanded)
	if !ok {
		return "", nil
	}
	if i := slices.IndexFunc(p.Others, func(name string) bool { return strings.EqualFold(name, local) }); i >= 0 && !slices.Contains(p.Others, local) {
		local = p.Others[i] // Windows heeds no case.
	}
	if info, err := os.Lstat(filepath.Join(p.Dir, local)); err != nil || !info.Mode().IsRegular() {
		return "", nil
	}
	file, _ = os.OpenInRoot(p.Dir, local)
	return local, file
}
