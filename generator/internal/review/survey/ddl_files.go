package survey

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// sqlFile is a file of the package that defines something. Its text may hold secrets.
type sqlFile struct {
	name, text string
	// dialect and database are empty unless its text tells them.
	dialect  ir.Dialect
	database string
	// words are those of its text, in lower case.
	words map[string]bool
	// only is the landing schema of its connection, for the SQL in a Kettle file.
	only string
}

var (
	sqlExtensions = strings.Fields(`.sql .ddl .psql .pgsql .mysql .tsql .pls .pks .pkb .prc`)
	databaseName  = regexp.MustCompile("(?im)^\\s*(?:use|create database(?: if not exists)?|\\\\c(?:onnect)?|-- host:.*database:)\\s+[`\"\\[]?(\\w+)[`\"\\]]?\\s*(?:;|$|with|default|char)")
	// dialectMarks are what only one database's scripts have.
	dialectMarks = map[ir.Dialect]*regexp.Regexp{
		ir.MySQL:      regexp.MustCompile("\\bauto_increment\\b|\\bengine ?=|\\btable (?:if not exists )?`|^delimiter "),
		ir.PostgreSQL: regexp.MustCompile(`\w (?:big)?serial\b|\bowner to\b|without time zone|\bplpgsql\b|::regclass|\bpg_catalog\b`),
		ir.SQLServer:  regexp.MustCompile(`\[dbo\]|\bidentity ?\(\d|\bnvarchar\]? ?\(max\)|\bdatetime2\b|\non \[primary\]|\ngo\s*\n`),
		ir.Oracle:     regexp.MustCompile(`\bn?varchar2\b|\bpctfree\b|\w"? number\(`),
	}
)

// sqlFiles reads the package's SQL files, without the rows of any dump among them.
func (s *Survey) sqlFiles() (files []*sqlFile) {
	for _, name := range slices.SortedFunc(slices.Values(s.files.Others), compareNaturally) {
		if !slices.Contains(sqlExtensions, strings.ToLower(path.Ext(name))) {
			continue
		}
		text := s.text(name)
		dialect := dialectOf(text)
		file := newSQLFile(name, sql.WithoutRows(text, dialect))
		if file.words["create"] || file.words["alter"] {
			file.dialect, files = dialect, append(files, file)
		}
		if named := databaseName.FindAllStringSubmatch(file.text[:min(len(file.text), headLength)], -1); len(named) > 0 {
			file.database = named[len(named)-1][1]
		}
	}
	return files
}

func newSQLFile(name, text string) *sqlFile {
	return &sqlFile{name: name, text: text, words: wordsOf(text)}
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for found := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[found] = true
	}
	return words
}

// headLength is how much of a script is searched for what it is meant for.
const headLength = 8 << 10

// dialectOf gives the dialect of which alone a script has marks, or "".
func dialectOf(text string) (found ir.Dialect) {
	head := strings.ToLower(text[:min(len(text), headLength)])
	for dialect, marks := range dialectMarks {
		if marks.MatchString(head) {
			if found != "" {
				return ""
			}
			found = dialect
		}
	}
	return found
}

var numbered = regexp.MustCompile(`(?i)^v?\d`)

// isMigration reports whether a file's name gives it a place in a series.
func (f *sqlFile) isMigration() bool { return f.only == "" && numbered.MatchString(path.Base(f.name)) }
