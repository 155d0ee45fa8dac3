package feed

import (
	"path"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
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

// Validate refuses wildcards that Go would not read as Java does. The error is a gap.
func (s Source) Validate() error {
	for _, pattern := range []string{s.Wildcard, s.Exclude} {
		if _, err := whole(pattern); err != nil || strings.Contains(pattern, "&&") {
			return diag.Construct.Gapf("its wildcard %q is no regular expression, or looks ahead or behind", pattern)
		}
	}
	return nil
}

func whole(pattern string) (*regexp.Regexp, error) {
	if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
		return nil, err
	}
	return regexp.Compile(`^(?:` + pattern + `)$`)
}

func matches(pattern, name string) bool {
	compiled, err := whole(pattern)
	return err == nil && compiled.MatchString(name)
}

// Takes reports whether a file in the source's folder is one of its own, by its name.
func (s Source) Takes(name string) bool {
	return (s.Wildcard == "" || matches(s.Wildcard, name)) && (s.Exclude == "" || !matches(s.Exclude, name))
}

// Has reports whether a file is one of the source's. Both paths must be clean, with slashes.
func (s Source) Has(file string) bool {
	return file == s.Path || s.reaches(path.Dir(file)) && s.Takes(path.Base(file))
}

func (s Source) reaches(folder string) bool {
	return folder == s.Path || s.Subfolders && strings.HasPrefix(folder, s.Path+"/")
}

// Covers reports whether the source is sure to have all files of another.
func (s Source) Covers(other Source) bool {
	if other.Wildcard == "" {
		return s.Has(other.Path) && (s.Path != other.Path || s.Wildcard == "")
	}
	return s.reaches(other.Path) && (s.Wildcard == "" || s.Wildcard == ".*" || s.Wildcard == other.Wildcard)
}

// Meets reports whether two sources may have a file in common.
func (s Source) Meets(other Source) bool {
	switch {
	case s.Path == "" || other.Path == "":
		return false
	case s.Wildcard == "" || other.Wildcard == "":
		return s.Wildcard == "" && other.Has(s.Path) || other.Wildcard == "" && s.Has(other.Path) ||
			s.Wildcard == "" && s.reaches(other.Path) || other.Wildcard == "" && other.reaches(s.Path)
	case !s.reaches(other.Path) && !other.reaches(s.Path):
		return false
	}
	start, end := fixedEnds(s.Wildcard)
	otherStart, otherEnd := fixedEnds(other.Wildcard)
	return (strings.HasPrefix(start, otherStart) || strings.HasPrefix(otherStart, start)) &&
		(strings.HasSuffix(end, otherEnd) || strings.HasSuffix(otherEnd, end))
}

// fixedEnds gives the texts with which every match of a pattern starts and ends.
func fixedEnds(pattern string) (start, end string) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", ""
	}
	parts := []*syntax.Regexp{parsed}
	if parsed.Op == syntax.OpConcat {
		parts = parsed.Sub
	}
	text := func(part *syntax.Regexp) string {
		if part.Op != syntax.OpLiteral || part.Flags&syntax.FoldCase != 0 {
			return ""
		}
		return string(part.Rune)
	}
	return text(parts[0]), text(parts[len(parts)-1])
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
	fileURL         = regexp.MustCompile(`(?i)^file:/*`)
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
