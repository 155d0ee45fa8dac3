package sql

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Server is what a connection's DDL says of its server.
type Server struct {
	kind        ir.Server
	longestList int64
	// usualList is the server's default for longestList, where that is not MySQL's.
	usualList int64
	// passesForMySQL55 is set for a MariaDB before 11, which tells a driver that its version is 5.5.5.
	passesForMySQL55 bool
}

const mariaDBLongestList = 1 << 20

var serverPatterns = sync.OnceValue(func() (patterns struct{ version, longestList, level *regexp.Regexp }) {
	patterns.version = regexp.MustCompile(`(?im)^(?:--|#)\s*Server version:?\s+(?:5\.5\.5-)?(\d{1,2})\.(\d{1,2})\.(\d+)(.*)`)
	patterns.longestList = regexp.MustCompile(`(?im)^\s*set\s+(?:global\s+|persist\s+|@@global\.)group_concat_max_len\s*=\s*(\d+)\s*(?:;|$)`)
	patterns.level = regexp.MustCompile(`(?im)^\s*alter\s+database\s.*\sset\s+compatibility_level\s*=\s*(\d+)`)
	return patterns
})

// ReadServer finds the version that heads a dump, and the settings of the whole server or database. The last of each counts.
func ReadServer(scripts []string, dialect ir.Dialect) (server Server) {
	all := linesAboutServer(scripts)
	last := func(pattern *regexp.Regexp) []string {
		if found := pattern.FindAllStringSubmatch(all, -1); found != nil {
			return found[len(found)-1]
		}
		return nil
	}
	// A number past the greatest bigint is read as that.
	number := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 64)
		return n
	}
	if dialect == ir.SQLServer {
		if level := last(serverPatterns().level); level != nil && number(level[1]) < 130 {
			server.kind = ir.EarlySQLServer
		}
		return server
	}
	if limit := last(serverPatterns().longestList); limit != nil {
		server.longestList = number(limit[1])
	}
	if version := last(serverPatterns().version); version != nil {
		switch release := number(version[1])*10000 + number(version[2])*100 + number(version[3]); {
		case strings.Contains(version[4], "mariadb"):
			if server.kind = ir.MariaDBServer; release >= 100204 {
				server.usualList = mariaDBLongestList
			}
			server.passesForMySQL55 = release < 110000
		case release >= 80021:
			server.kind = ir.MySQL8Server
		case release >= 50604:
			server.kind = ir.MySQL56Server
		default:
			server.kind = ir.MySQL55Server
		}
	}
	return server
}

// Describe gives a connection its server. What the connection's own session has set stands.
func (s Server) Describe(connection *ir.Connection) {
	if s.kind == "" && jdbc.UsesMariaDB(connection) {
		s.kind, s.usualList = ir.MariaDBServer, mariaDBLongestList
	}
	connection.SendsWholeSeconds = s.passesForMySQL55 && !jdbc.UsesMariaDB(connection)
	connection.Server, connection.LongestList = s.kind, cmp.Or(connection.LongestList, s.longestList, s.usualList)
}

// linesAboutServer spares the patterns the rest of a long dump.
func linesAboutServer(scripts []string) string {
	var kept strings.Builder
	for _, script := range scripts {
		for line := range strings.Lines(strings.ToLower(script)) {
			if strings.Contains(line, "server version") || strings.Contains(line, "group_concat_max_len") || strings.Contains(line, "compatibility_level") {
				kept.WriteString(line + "\n")
			}
		}
	}
	return kept.String()
}
