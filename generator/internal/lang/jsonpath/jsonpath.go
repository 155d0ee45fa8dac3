// Package jsonpath reads the paths of the JSON input step, with the meaning that Jayway's JsonPath 2.5 gives them.
package jsonpath

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Kind is what a step does.
type Kind int

// The kinds of step.
const (
	// Member takes the value of Key from an object.
	Member Kind = iota
	// Children takes every value of an array or an object.
	Children
	// Objects takes every object at any depth, each before those inside it. A Member follows.
	Objects
	// Elements takes those of an array at Positions. A negative one counts from the end.
	Elements
	// Slice takes the elements from From up to To. A negative end counts from the array's, and a To of 0 is that end.
	Slice
	// Filter takes an object, or the elements of an array, that pass all Tests.
	Filter
)

// Step leads from each of some values to others.
type Step struct {
	Kind      Kind
	Key       string
	Positions []int
	From, To  int
	Tests     []Test
}

// Test compares a member with a constant that is spelled as JSON. With no Operator, it asks whether the member is there.
type Test struct {
	Keys               []string
	Operator, Constant string
}

// Path leads from a document to some of its values.
type Path []Step

var (
	bareKey   = regexp.MustCompile(`^[^.\[(* ][^.\[( ]*`)
	quotedKey = regexp.MustCompile(`^\[ *(?:'([^'\\]*)'|"([^"\\]*)") *\]`)
	wildcard  = regexp.MustCompile(`^(?:\*|\[ *\* *\])`)
	positions = regexp.MustCompile(`^\[ *(-?\d{1,9}(?: *, *-?\d{1,9})*) *\]`)
	slice     = regexp.MustCompile(`^\[(?:(-?\d{1,9}):|:(-?[1-9]\d{0,8})|(\d{1,9}):([1-9]\d{0,8}))\]`)
	filter    = regexp.MustCompile(`^\[ *\? *\((.*?)\) *\]`)
	test      = regexp.MustCompile(`^ *@((?:\.\w+)+)(?: *(==|!=) *(?:'([^'"\\]*)'|"([^'"\\]*)"|(true|false))| *(==|!=|<=?|>=?) *(-?\d{1,9}(?:\.\d{1,6})?))? *$`)
)

// Parse reads a path. The error is a gap.
func Parse(text string) (Path, error) {
	rest := strings.Trim(text, " ")
	if rest == "" {
		return nil, diag.KettleFails.Gapf("it has no JSON path")
	}
	if rest[0] == '$' || rest[0] == '@' {
		rest = rest[1:]
	} else {
		rest = "." + rest
	}
	path := Path{}
	for rest != "" {
		after, scans := strings.CutPrefix(rest, "..")
		if scans {
			path = append(path, Step{Kind: Objects})
		} else {
			after = strings.TrimPrefix(rest, ".")
		}
		step, length := readStep(after)
		if length == 0 || scans && step.Kind != Member || after == rest && rest[0] != '[' {
			return nil, diag.Construct.Gapf("the JSON path %s is not translated from %q on", text, rest)
		}
		path, rest = append(path, step), after[length:]
	}
	return path, nil
}

// readStep gives the step with which a text starts, and its length. That is 0 for one that is not translated.
func readStep(text string) (Step, int) {
	number := func(digits string) int { n, _ := strconv.Atoi(strings.TrimSpace(digits)); return n } // none is 0
	if key := bareKey.FindString(text); key != "" {
		return Step{Kind: Member, Key: key}, len(key)
	}
	if match := quotedKey.FindStringSubmatch(text); match != nil && match[1]+match[2] != "." {
		return Step{Kind: Member, Key: match[1] + match[2]}, len(match[0])
	}
	if match := wildcard.FindString(text); match != "" {
		return Step{Kind: Children}, len(match)
	}
	if match := positions.FindStringSubmatch(text); match != nil {
		step := Step{Kind: Elements}
		for position := range strings.SplitSeq(match[1], ",") {
			step.Positions = append(step.Positions, number(position))
		}
		return step, len(match[0])
	}
	if match := slice.FindStringSubmatch(text); match != nil {
		return Step{Kind: Slice, From: number(match[1] + match[3]), To: number(match[2] + match[4])}, len(match[0])
	}
	if match := filter.FindStringSubmatch(text); match != nil {
		if tests := readTests(match[1]); tests != nil {
			return Step{Kind: Filter, Tests: tests}, len(match[0])
		}
	}
	return Step{}, 0
}

func readTests(text string) (tests []Test) {
	for part := range strings.SplitSeq(text, "&&") {
		match := test.FindStringSubmatch(part)
		if match == nil {
			return nil
		}
		t := Test{Keys: strings.Split(match[1][1:], "."), Operator: match[2] + match[6], Constant: match[5] + match[7]}
		if t.Operator != "" && t.Constant == "" {
			// JsonPath takes a string that spells a number for equal to that number.
			if _, err := strconv.ParseFloat(match[3]+match[4], 64); err == nil {
				return nil
			}
			t.Constant = `"` + match[3] + match[4] + `"`
		}
		tests = append(tests, t)
	}
	return tests
}

// FindsOne reports whether the path can find no more than one value.
func (p Path) FindsOne() bool {
	return !slices.ContainsFunc(p, func(s Step) bool { return s.Kind != Member && len(s.Positions) != 1 })
}

// Spelled gives the steps as the macro kettle_json_path takes them.
func (p Path) Spelled() []string {
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = step.spelled()
	}
	return steps
}

func (s Step) spelled() string {
	var parts []string
	switch s.Kind {
	case Member:
		return "." + s.Key
	case Children:
		return "*"
	case Objects:
		return ".."
	case Slice:
		return strings.Replace("["+strconv.Itoa(s.From)+":"+strconv.Itoa(s.To)+"]", ":0]", ":]", 1)
	case Elements:
		for _, position := range s.Positions {
			parts = append(parts, strconv.Itoa(position))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	for _, t := range s.Tests {
		parts = append(parts, strings.TrimSpace(strings.Join(t.Keys, ".")+" "+t.Operator+" "+t.Constant))
	}
	return "?" + strings.Join(parts, " && ")
}
