package survey

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// copyWords mark what is kept only in case it is needed again.
const copyWords = `bak|bk|bck|bkp|bkup|backups?|old|orig|copy|copia|cópia|copie|kopie|kopia|deprecated|obsolete|unused|respaldos?|antigo|antiguo|sauvegarde`

var (
	// In a file's own name the mark comes last: copy_orders.ktr is no copy.
	copyName = regexp.MustCompile(`(?i)^(?:copy|copia|cópia|copie|kopie)(?: \(\d+\))? (?:of|de|di|von|van) |` +
		`(?:[\s._(-]+(?:` + copyWords + `)|[\s._-]*(?:副本|备份|копия))(?:[\s._()-]*\d+)*\)?$`)
	numberedCopy = regexp.MustCompile(`\s*\(\d+\)$|[\s._-]+(?:19|20)\d\d[._-]?[01]\d[._-]?[0-3]\d$`)
	copyFolder   = regexp.MustCompile(`(?i)^[_.]*(?:(?:` + copyWords + `|attic|trash|副本|备份)(?:[\s._-]*\d+)*$|(?:bak|bkp|backups?)[\s._-])`)
	// What is in one of these may also be work of its own.
	asideFolder = regexp.MustCompile(`(?i)^_*(?:tmp|temp|scratch|tests?|testing|samples?|examples?|archived?)$`)
)

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

const markedByName = "its name marks it as a copy"

// markOf says what in a path marks it as a backup or a trial, and is empty if nothing does.
func markOf(name string) string {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if isCopyFolder(folder) || asideFolder.MatchString(folder) {
			return fmt.Sprintf("it is in the folder %q", folder)
		}
	}
	if copyName.MatchString(stem(name)) {
		return markedByName
	}
	return ""
}

func isCopyFolder(name string) bool {
	return copyFolder.MatchString(name) || copyName.MatchString(name)
}

// originalName gives, in lower case, the name of the file that one would be a copy of.
func originalName(name string) string {
	return strings.ToLower(numberedCopy.ReplaceAllString(copyName.ReplaceAllString(stem(name), ""), "") + path.Ext(name))
}

var digits = regexp.MustCompile(`\d+`)

// compareNaturally puts 2_load before 10_load.
func compareNaturally(a, b string) int {
	padded := func(name string) string {
		return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	return cmp.Or(cmp.Compare(padded(a), padded(b)), cmp.Compare(a, b))
}

// compareBools puts false first.
func compareBools(a, b bool) int {
	rank := map[bool]int{true: 1}
	return rank[a] - rank[b]
}
