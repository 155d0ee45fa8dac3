package feed

import (
	"regexp"
	"strings"
)

// Source is a file, or a folder and those of its files whose whole name matches Wildcard and not Exclude.
type Source struct {
	Path       string
	Wildcard   string
	Exclude    string
	Subfolders bool
	// Required is set where Kettle fails if it finds no file.
	Required bool
}

// Slashed spells a Windows path or a file URL as a path with single slashes. It keeps any "..".
func Slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if IsRemote(name) {
		return name
	}
	name = driveAfterSlash.ReplaceAllString(fileURL.ReplaceAllString(name, "/"), "$1")
	if !strings.Contains(name, "//") {
		return name
	}
	return repeatedSlashes.ReplaceAllString(name, "$1/")
}

var (
	fileURL         = regexp.MustCompile(`(?i)^file:/*|^///+`)
	driveAfterSlash = regexp.MustCompile(`^/([A-Za-z]:)`)
	repeatedSlashes = regexp.MustCompile(`([^/])//+`)
	scheme          = regexp.MustCompile(`^[A-Za-z]\w+:`)
)

// IsRemote reports whether a path is a URL of something other than a local file.
func IsRemote(name string) bool { return scheme.MatchString(name) && !fileURL.MatchString(name) }

// String shows the source in a message.
func (s Source) String() string {
	if s.Wildcard == "" {
		return s.Path
	}
	return s.Path + "/" + s.Wildcard
}
