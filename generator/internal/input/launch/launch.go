// Package launch finds the runs of Kitchen and Pan in shell scripts, batch files and crontabs. It runs none of them.
package launch

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
)

// Run is one start of Kitchen or Pan. In its texts, what only the running script knows is spelled as a variable.
type Run struct {
	At diag.Position
	// Target is empty where the script does not say what it runs.
	Target     kettle.Reference
	Parameters map[string]string
	// Arguments counts the words that belong to no option.
	Arguments int
	// Home is KETTLE_HOME, if the script sets it.
	Home string
}

// Script is one that no other starts, with its runs in order, those of the scripts that it starts included.
type Script struct {
	Path      string
	IsCrontab bool
	Runs      []Run
}

var extensions = strings.Fields(`.sh .bash .ksh .zsh .bat .cmd .ps1 .cron .crontab .service`)

// MayBeScript reports whether a file is worth reading, by its name.
func MayBeScript(name string) bool {
	base := strings.ToLower(path.Base(name))
	return path.Ext(base) == "" || slices.Contains(extensions, path.Ext(base)) || strings.Contains(base, "cron") || strings.Contains(base, "compose.y")
}

// Find reads scripts, given by their paths, and lists those that lead to a run.
func Find(texts map[string]string) (scripts []Script) {
	r := reader{texts: texts, byName: map[string][]string{}, started: map[string]bool{}}
	names := slices.Sorted(maps.Keys(texts))
	for _, name := range names {
		base := strings.ToLower(path.Base(name))
		if !isTool(base) { // An installation's own kitchen.sh only hands its arguments on.
			r.byName[base] = append(r.byName[base], name)
		}
	}
	for _, name := range names {
		if !isTool(path.Base(name)) {
			r.left = mostScripts
			runs := r.follow(name, map[string]string{}, nil)
			scripts = append(scripts, Script{name, slices.ContainsFunc(linesOf(name, texts[name]), isScheduled), runs})
		}
	}
	return slices.DeleteFunc(scripts, func(script Script) bool { return len(script.Runs) == 0 || r.started[script.Path] })
}

// mostScripts bounds the work for one script, since scripts that start each other can double it at every level.
const mostScripts = 1000

type reader struct {
	texts   map[string]string
	byName  map[string][]string
	started map[string]bool
	left    int
}

var (
	tool       = regexp.MustCompile(`(?i)(?:^|[/\\={}])(?:kitchen|pan)(?:\.sh|\.bat)?$|\{(?:\w*kitchen\w*|pan|pan_\w+|\w+_pan)\}$`)
	assignment = regexp.MustCompile(`^\$?(?:env:)?(\w+)=(.*)$`)
	// remarks are the commands whose words run nothing.
	remarks = strings.Fields(`echo printf logger write-host write-output which chmod ls cp mv rm grep pgrep pkill`)
)

func isTool(word string) bool { return tool.MatchString(word) }

func (r *reader) follow(name string, variables map[string]string, callers []string) (runs []Run) {
	if r.left--; r.left < 0 || slices.Contains(callers, name) {
		return nil
	}
	lines := linesOf(name, r.texts[name])
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(minuteOf(a), minuteOf(b)) })
	for _, line := range lines {
		for _, words := range commandsOf(line.text, isWindows(name)) {
			for i := range words {
				words[i] = expand(words[i], variables, isWindows(name))
			}
			if words = assign(words, variables, isWindows(name)); len(words) == 0 || slices.Contains(remarks, strings.ToLower(words[0])) {
				continue
			}
			runs = append(runs, r.command(diag.Position{File: name, Line: line.number}, words, variables, callers)...)
		}
	}
	return runs
}

// assign takes in the assignments that a command starts with, and returns the rest of it.
func assign(words []string, variables map[string]string, isWindows bool) []string {
	if len(words) == 3 && words[1] == "=" {
		words = []string{strings.Trim(words[0], "${}") + "=" + words[2]}
	}
	for len(words) > 0 {
		if match := assignment.FindStringSubmatch(words[0]); match != nil && match[1] != "ExecStart" {
			variables[variableKey(match[1], isWindows)] = match[2]
		} else if !slices.Contains([]string{"export", "set", "local", "readonly", "then", "else", "do"}, strings.ToLower(words[0])) {
			break
		}
		words = words[1:]
	}
	return words
}

func (r *reader) command(at diag.Position, words []string, variables map[string]string, callers []string) []Run {
	for i, word := range words {
		// Docker Compose gives the arguments on a line of their own.
		if isTool(word) || word == "command:" {
			if run := runOf(words[i+1:]); run.Target.Kind != "" || isTool(word) && slices.ContainsFunc(words[i+1:], isArgument) {
				run.At, run.Home = at, variables["KETTLE_HOME"]
				return []Run{run}
			}
		}
		if child := r.script(word, at.File); child != "" {
			r.started[child] = true
			// A script that is sourced sets its caller's variables.
			if i == 0 || !slices.Contains([]string{".", "source", "call"}, strings.ToLower(words[i-1])) {
				variables = maps.Clone(variables)
			}
			for n, argument := range words[i+1:] {
				variables[strconv.Itoa(n+1)] = argument
			}
			variables["@"] = strings.Join(words[i+1:], wordBreak)
			return r.follow(child, variables, append(callers, at.File))
		}
	}
	return nil
}

// script finds the one that a word names: that whose path ends most like it, and else that beside the caller.
func (r *reader) script(word, caller string) string {
	if word = strings.ReplaceAll(word, `\`, "/"); !strings.ContainsAny(word, "/.") {
		return ""
	}
	word = word[strings.LastIndexByte(word, '}')+1:]
	rank := func(name string) []int {
		return []int{kettle.SharedEnding(word, name), map[bool]int{true: 1}[path.Dir(name) == path.Dir(caller)]}
	}
	candidates := slices.DeleteFunc(slices.Clone(r.byName[strings.ToLower(path.Base(word))]), func(name string) bool { return name == caller })
	if len(candidates) == 0 {
		return ""
	}
	return slices.MaxFunc(candidates, func(a, b string) int { return slices.Compare(rank(a), rank(b)) })
}

var option = regexp.MustCompile(`(?i)^(?:--?|/)(file|job|trans|dir|param|rep|level|norep|user)(?:[:=](.*))?$`)

var (
	// anyOption also fits a redirection, and an argument of the script itself that no caller gives.
	anyOption   = regexp.MustCompile(`^(?:-|/\w+(?:[:=]|$)|\d?[<>&]|\$\{[\d@*]\}$)`)
	awaitsValue = regexp.MustCompile(`(?i)^(?:(?:--?|/)(?:file|job|trans|dir|param|rep|level|user|pass|log|logfile)|\d?[<>&]+)$`)
)

func isOption(word string) bool { return option.MatchString(word) }

func isArgument(word string) bool { return isOption(word) || strings.HasPrefix(word, "${") }

// runOf reads the arguments of Kitchen or Pan.
func runOf(arguments []string) Run {
	run := Run{Parameters: map[string]string{}}
	arguments = strings.Split(strings.Join(arguments, wordBreak), wordBreak)
	for i, argument := range arguments {
		match := option.FindStringSubmatch(argument)
		if match == nil {
			if argument != "" && !anyOption.MatchString(argument) && (i == 0 || !awaitsValue.MatchString(arguments[i-1])) {
				run.Arguments++
			}
			continue
		}
		value := match[2]
		if value == "" && i+1 < len(arguments) && !isOption(arguments[i+1]) {
			value = arguments[i+1]
		}
		switch strings.ToLower(match[1]) {
		case "file":
			if run.Target.Kind, run.Target.Filename = kettle.Job, value; strings.EqualFold(path.Ext(value), ".ktr") {
				run.Target.Kind = kettle.Transformation
			}
		case "job":
			run.Target.Kind, run.Target.Name = kettle.Job, value
		case "trans":
			run.Target.Kind, run.Target.Name = kettle.Transformation, value
		case "dir":
			run.Target.Folder = value
		case "param":
			name, text, _ := strings.Cut(value, "=")
			run.Parameters[name] = text
		}
	}
	return run
}
