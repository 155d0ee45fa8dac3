// Package jsontext spells strings and numbers as the libraries behind Kettle's JSON steps do.
package jsontext

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var escapes = map[rune]string{'"': `\"`, '\\': `\\`, '/': `\/`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// Quote spells a text as a JSON string.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch escape, ok := escapes[r]; {
		case ok:
			quoted.WriteString(escape)
		case r < ' ', 0x7F <= r && r <= 0x9F, 0x2000 <= r && r <= 0x20FF:
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// longestDouble is the most characters of a fraction that is read as a double. A longer one is a BigDecimal.
const longestDouble = 18

// Number gives Java's text for a JSON number. It is not ok for a long one with an exponent, or with many zeros after its point.
func Number(json string) (text string, ok bool) {
	switch {
	case json == "-0":
		return "0", true
	case !strings.ContainsAny(json, ".eE"):
		return json, true
	case len(json) > longestDouble:
		return json, !strings.ContainsAny(json, "eE") && !strings.HasPrefix(strings.TrimPrefix(json, "-"), "0.00000")
	}
	x, err := strconv.ParseFloat(json, 64)
	digits, exponent := strconv.FormatFloat(x, 'f', -1, 64), ""
	if size := math.Abs(x); x != 0 && (size < 1e-3 || size >= 1e7) {
		digits, exponent, _ = strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		exponent = "E" + strconv.Itoa(power)
	}
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits + exponent, err == nil
}
