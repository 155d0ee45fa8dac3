package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Load reads the configuration in dir. Its faults come together as diag.Problems, in the order of their lines.
func Load(dir string) (*Config, error) {
	text, err := os.ReadFile(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; `ekos-gen init PATH` writes one for the Kettle files at PATH", dir, FileName)
	}
	if err != nil {
		return nil, err
	}
	root, problem := parse(text)
	if problem != nil {
		return nil, diag.Problems{problem}
	}

	config, file := Default(), &source{lines: map[key]int{}}
	file.decode(root, reflect.ValueOf(config).Elem(), "")
	if config.Version > formatVersion {
		// Any other complaint would be about keys that the newer format allows.
		return nil, diag.Problems{diag.Problemf(file.at("version"),
			"version %d needs a newer ekos-gen; this one reads version %d", config.Version, formatVersion)}
	}
	validator{file, dir}.config(config)
	if len(file.problems) > 0 {
		slices.SortStableFunc(file.problems, func(a, b *diag.Problem) int { return cmp.Compare(a.At.Line, b.At.Line) })
		return nil, file.problems
	}
	config.dropSecrets()
	config.addCatalogs(dir)
	return config, nil
}

// parse returns the top node of the file's only document.
func parse(text []byte) (*yaml.Node, *diag.Problem) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, diag.Problemf(line(1), "the file is empty; it needs `version: %d` and `packages`", formatVersion)
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxProblem(err, text)
		case isNull(document.Content[0]):
		case root != nil:
			return nil, diag.Problemf(line(document.Line), "a second YAML document starts here; remove the `---`")
		default:
			root = document.Content[0]
		}
	}
}

var (
	syntaxError   = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	oddBlank      = regexp.MustCompile(`(?m)^ *[\t\x{a0}]|:\x{a0}`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

func syntaxProblem(err error, text []byte) *diag.Problem {
	number, message := 0, err.Error()
	if parts := syntaxError.FindStringSubmatch(message); parts != nil {
		number, _ = strconv.Atoi(parts[1])
		message = parts[2]
	}
	// The library quotes the anchor, which may be a password that starts with a star.
	if anchor := unknownAnchor.FindStringSubmatch(message); anchor != nil {
		before, _, _ := bytes.Cut(text, []byte("*"+anchor[1]))
		number = 1 + bytes.Count(before, []byte("\n"))
		message = "a value that starts with * names an anchor, and there is none of that name; put text in quotes"
	}
	if at := oddBlank.FindIndex(text); at != nil {
		message += fmt.Sprintf("; line %d has a tab or a no-break space where YAML needs a plain space", 1+bytes.Count(text[:at[0]], []byte("\n")))
	}
	return diag.Problemf(line(number), "not valid YAML: %s", message)
}

func line(number int) diag.Position { return diag.Position{File: FileName, Line: number} }
