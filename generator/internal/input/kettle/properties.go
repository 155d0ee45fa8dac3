package kettle

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// ReadProperties reads a Java properties file as Kettle does, leaving variables unexpanded and secrets out.
func ReadProperties(path string) (map[string]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	values, problem := parseProperties(path, file, charmap.ISO8859_1)
	if problem != nil {
		return nil, problem
	}
	dropSecretProperties(values, IsSecretName)
	return values, nil
}

// MergeProperties joins properties files, which are given by their paths. A key on which they differ stays unset, and is reported.
func MergeProperties(files map[string]map[string]string) (merged map[string]string, conflicts diag.Problems) {
	merged, origins := map[string]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		differing := map[string][]string{}
		for _, key := range slices.Sorted(maps.Keys(files[name])) {
			if origins[key] == "" {
				merged[key], origins[key] = files[name][key], name
			} else if value, set := merged[key]; set && value != files[name][key] {
				delete(merged, key)
				differing[origins[key]] = append(differing[origins[key]], key)
			}
		}
		for _, other := range slices.Sorted(maps.Keys(differing)) {
			conflicts = append(conflicts, diag.Problemf(diag.Position{File: name}, "what %s sets otherwise stays unset: %s", other, diag.Some(differing[other])))
		}
	}
	return merged, conflicts
}

// PropertiesAt reads a properties file of the package as the Set variables entry does, in UTF-8. It gives nil if the
// expanded path is not that of a readable file in the package.
func (p *Package) PropertiesAt(expanded string) map[string]string {
	local, file := p.openAt(expanded)
	if file == nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	values, problem := parseProperties(local, file, unicode.UTF8)
	if problem != nil {
		return nil
	}
	dropSecretProperties(values, p.isSecret)
	return values
}

func parseProperties(path string, file io.Reader, charset encoding.Encoding) (map[string]string, *diag.Problem) {
	at := diag.Position{File: path}
	text, err := readAll(transform.NewReader(file, unicode.BOMOverride(charset.NewDecoder())), 0)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	// The loader does not continue a line over CRLF.
	parsed, err := loader.LoadBytes(withLineFeeds(text))
	if err != nil {
		// Only the line is taken, since the message may quote a password.
		_, _ = fmt.Sscanf(err.Error(), "properties: Line %d", &at.Line)
		return nil, diag.Problemf(at, `not a properties file: look for a \u without four hex digits, or a \ at the very end`)
	}
	return parsed.Map(), nil
}

func dropSecretProperties(values map[string]string, isSecret func(name string) bool) {
	maps.DeleteFunc(values, func(key, value string) bool {
		return isSecret(key) || HoldsSecret(value) || isSecretBinding(key, value)
	})
}
