package sql

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Session is what the SQL that a connection runs when it opens does to later statements.
type Session struct {
	// SearchPath lists the schemas in which a bare name is looked for. It is nil where that is left as it was.
	SearchPath []string
	// Database is the one that SQL Server has moved to.
	Database  string
	Collation ir.Collation
	// TimeZone is in lower case, and empty where it is left as it was.
	TimeZone string
	// LongestList is MySQL's group_concat_max_len, or 0.
	LongestList int64
	// Unknown names the settings that may change a row, and are not followed. It holds "" for any other statement.
	Unknown []string
}

var wholeNumber = regexp.MustCompile(`^[1-9]\d*$`)

// ReadSession reads the SQL that a connection runs when it opens.
func ReadSession(script string, dialect ir.Dialect) Session {
	var session Session
	var nlsComp, nlsSort string
	for _, setting := range syntax.ParseSettings(script, dialect) {
		value := setting.Value()
		isNamed := setting.Plain && value != "" && !strings.Contains(value, "${")
		switch name := setting.Name; {
		case name == "search_path" && value == "default":
			session.SearchPath = nil
		case name == "use" && dialect == ir.SQLServer && isNamed:
			session.Database = setting.Values[0]
		case setting.ChoosesSchema() && isNamed:
			session.SearchPath = setting.Values
		case (name == "timezone" || name == "time_zone") && isNamed:
			session.TimeZone = value
		case name == "group_concat_max_len" && wholeNumber.MatchString(value):
			// A limit past the greatest bigint is held as that, which is no limit either.
			session.LongestList, _ = strconv.ParseInt(value, 10, 64)
		case name == "nls_comp":
			nlsComp = value
		case name == "nls_sort":
			nlsSort = value
		case setting.IsHarmless():
		default:
			session.Unknown = append(session.Unknown, name)
		}
	}
	switch {
	case cmp.Or(nlsSort, "binary") == "binary":
	case nlsComp == "linguistic":
		session.Collation = ir.Collation(nlsSort)
	default:
		session.Unknown = append(session.Unknown, "nls_sort")
	}
	return session
}

var utcName = regexp.MustCompile(`(?i)^((etc/)?(utc|gmt)|\+?0?0(:00)?)$`)

// IsAssumedZone reports whether a session's time zone is the one that it is taken to have: UTC in MySQL, and elsewhere Kettle's.
func IsAssumedZone(zone string, dialect ir.Dialect, kettleZone string) bool {
	if dialect == ir.MySQL {
		kettleZone = "UTC"
	}
	return slices.Contains([]string{"", "default", "local", "system", strings.ToLower(kettleZone)}, zone) ||
		utcName.MatchString(zone) && utcName.MatchString(cmp.Or(kettleZone, "UTC"))
}
