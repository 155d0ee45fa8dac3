package kettle

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// VirtualRoot stands for the package's folder in variables, so that no output depends on where the files are.
const VirtualRoot = "/kettle-package"

var (
	fileURL = regexp.MustCompile(`(?i)^file:/*`)
	// rooted matches a path that starts at a root, a drive or a URL's scheme.
	rooted = regexp.MustCompile(`^(?:/|\w+:)`)
)

// LocalPath maps a path under VirtualRoot to one relative to the package, with slashes. The file need not exist.
func (p *Package) LocalPath(expanded string) (string, bool) {
	rest, ok := strings.CutPrefix(slashed(expanded)+"/", VirtualRoot+"/")
	if local := path.Clean("./" + rest); ok && !isUnder(local, "..") {
		return local, true
	}
	return "", false
}

// slashed turns a Windows path or a file URL into a path with slashes.
func slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if scheme := fileURL.FindString(name); scheme != "" {
		name = "/" + name[len(scheme):]
		if unescaped, err := url.PathUnescape(name); err == nil {
			return unescaped
		}
	}
	return name
}

func isUnder(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

// fold makes equal the names that Windows or macOS take for one.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// segments splits a path into folded names.
func segments(name string) []string {
	return strings.FieldsFunc(fold(path.Clean("/"+name)), func(r rune) bool { return r == '/' })
}

// SharedEnding counts the names with which two paths both end, whatever their case and their slashes.
func SharedEnding(a, b string) int { return commonSuffix(segments(slashed(a)), segments(slashed(b))) }

func commonPrefix(a, b []string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b []string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
