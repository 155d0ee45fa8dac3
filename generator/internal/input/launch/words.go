package launch

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// line is a line of a script with those that continue it.
type line struct {
	number int
	text   string
}

func isWindows(name string) bool {
	return slices.Contains([]string{".bat", ".cmd", ".ps1"}, strings.ToLower(path.Ext(name)))
}

var (
	batchComment = regexp.MustCompile(`(?i)^@?(?:rem\b|::)`)
	lineEnds     = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func linesOf(name, text string) (lines []line) {
	continuation := map[string]string{".bat": "^", ".cmd": "^", ".ps1": "`"}[strings.ToLower(path.Ext(name))]
	continues := false
	for i, text := range strings.Split(lineEnds.Replace(text), "\n") {
		if text = strings.TrimSpace(text); strings.HasPrefix(text, "#") || batchComment.MatchString(text) {
			continues = false
			continue
		}
		if !continues {
			lines = append(lines, line{number: i + 1})
		}
		text, continues = strings.CutSuffix(text, cmp.Or(continuation, `\`))
		lines[len(lines)-1].text += text + " "
	}
	return lines
}

var schedule = regexp.MustCompile(`^(?:@(?:hourly|daily|midnight|weekly|monthly|yearly|annually)|(\d*)[\d*,/-]*\s+(\d*)[\d*,/-]*(?:\s+[\d*,/-]+)(?:\s+(?:[\d*,/-]|[A-Za-z]{3})+){2})\s`)

func isScheduled(l line) bool { return schedule.MatchString(l.text) }

// minuteOf gives the first minute of the day at which cron runs a line, and -1 for any other line.
func minuteOf(l line) int {
	match := schedule.FindStringSubmatch(l.text)
	if match == nil {
		return -1
	}
	minute, _ := strconv.Atoi(match[1])
	hour, _ := strconv.Atoi(match[2])
	return hour*60 + minute
}

const (
	// computed stands for the output of a command.
	computed = "${?}"
	// wordBreak joins the words of a list.
	wordBreak = "\x00"
)

var (
	substitution = regexp.MustCompile("\\$\\((?:[^()]|\\([^()]*\\))*\\)|`[^`]*`")
	wrapped      = regexp.MustCompile(`(?:\s-l?c|\s/[cC]|\bssh\s+\S+)\s+(?:"([^"]*\s[^"]*)"|'([^']*\s[^']*)')`)
	token        = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"';&|])+|[;&|]`)
	quoted       = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// commandsOf splits a line into commands, and those into words without their quotes.
func commandsOf(text string, isWindows bool) (commands [][]string) {
	text = substitution.ReplaceAllStringFunc(text, func(inner string) string {
		if inner = strings.TrimLeft(inner[:len(inner)-1], "$(`"); slices.ContainsFunc(strings.Fields(inner), isOption) {
			return "; " + inner + ";"
		}
		return computed
	})
	text = wrapped.ReplaceAllString(schedule.ReplaceAllString(text, ""), " $1$2")
	if !isWindows {
		text = strings.ReplaceAll(text, `\ `, "\x01")
	}
	commands = [][]string{nil}
	for _, word := range token.FindAllString(text, -1) {
		if strings.HasPrefix(word, "#") {
			break
		}
		if word == ";" || word == "&" || word == "|" {
			commands = append(commands, nil)
			continue
		}
		word = strings.ReplaceAll(quoted.ReplaceAllString(strings.TrimPrefix(word, "@"), "$1$2"), "\x01", " ")
		commands[len(commands)-1] = append(commands[len(commands)-1], word)
	}
	return commands
}

var (
	shellVariable = regexp.MustCompile(`\$\{(\w+|@)(:?[-=][^}]*)?\}|\$(?:env:)?([A-Za-z_]\w*|[\d@*])`)
	batchVariable = regexp.MustCompile(`%([A-Za-z_]\w*)(:[^%]*)?%|%~?(\d|\*|[a-z]+0)|` + `\$(?:env:)?([A-Za-z_]\w*)`)
)

func variableKey(name string, isWindows bool) string {
	if isWindows {
		name = strings.ToUpper(name)
	}
	return strings.ReplaceAll(name, "*", "@")
}

// longestWord bounds a value, since one that names itself twice doubles on every line.
const longestWord = 4096

// expand puts in the values that the script has set. Any other variable is spelled as in Kettle.
func expand(word string, variables map[string]string, isWindows bool) string {
	pattern := shellVariable
	if isWindows {
		pattern = batchVariable
	}
	return pattern.ReplaceAllStringFunc(word, func(reference string) string {
		match := pattern.FindStringSubmatch(reference)
		name, rest := variableKey(match[1]+strings.Join(match[3:], ""), isWindows), match[2]
		if value, isSet := variables[name]; isSet && len(value) < longestWord && (rest == "" || !isWindows) {
			return value
		}
		if rest != "" && !isWindows {
			return strings.TrimPrefix(rest, ":")[1:]
		}
		return "${" + name + "}"
	})
}
