package kettle

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const customURL = "CUSTOM_URL"

var dialectsByType = map[string]ir.Dialect{
	"POSTGRESQL": ir.PostgreSQL, "GREENPLUM": ir.PostgreSQL,
	"MYSQL": ir.MySQL, "MARIADB": ir.MySQL, "INFOBRIGHT": ir.MySQL, "INFINIDB": ir.MySQL,
	"MSSQL": ir.SQLServer, "MSSQLNATIVE": ir.SQLServer, "AZURESQLDB": ir.SQLServer,
	"ORACLE": ir.Oracle, "SQLITE": ir.SQLite, "H2": ir.H2,
}

// dialectsByDriver is keyed by a JDBC URL's protocol, or by a part of a driver's class name.
var dialectsByDriver = map[string]ir.Dialect{
	"postgresql": ir.PostgreSQL, "mysql": ir.MySQL, "mariadb": ir.MySQL, "sqlserver": ir.SQLServer,
	"oracle": ir.Oracle, "sqlite": ir.SQLite, "h2": ir.H2,
}

var (
	jdbcProtocol = regexp.MustCompile(`(?i)^jdbc:(?:jtds:|datadirect:)?(\w+):`)
	jdbcAddress  = regexp.MustCompile(`(?:(?://|@)+(?:[^/;?]*@)?)([^:/;?@(]+)(?::([^:/;?]+))?(?:[/:]([^;?]*))?`)
	jdbcDatabase = regexp.MustCompile(`(?i);\s*database(?:name)?=([^;]*)`)
)

// dataSources holds the keys of simple-jndi's jdbc.properties, such as "sales/url".
type dataSources map[string]string

func readConnection(element *rules.Element, sources dataSources) *Connection {
	c := &Connection{
		Connection: ir.Connection{
			Name: element.Value("name"), Type: element.Value("type"), Database: element.Value("database"),
			Attributes: map[string]string{},
		},
		Server: element.Value("server"), Port: element.Value("port"), User: element.Value("username"),
	}
	for _, attribute := range element.All("attributes/attribute") {
		if code, value := attribute.Value("code"), attribute.Value("attribute"); code != "" && value != "" {
			c.Attributes[code] = value
		}
	}
	c.Dialect = cmp.Or(dialectsByType[strings.ToUpper(c.Type)], ir.Generic)
	if strings.EqualFold(c.Type, "GENERIC") {
		c.Dialect = driverDialect(c.Attributes["CUSTOM_DRIVER_CLASS"], c.Attributes[customURL])
	}
	switch {
	case strings.EqualFold(element.Value("access"), "JNDI"):
		// The data source's name is saved as the database, and any host is left over from another kind of access.
		c.JNDI, c.Database, c.Server, c.Port, c.User = c.Database, "", "", "", sources[c.Database+"/user"]
		if driver, url := sources[c.JNDI+"/driver"], sources[c.JNDI+"/url"]; driver != "" || url != "" {
			if dialect := driverDialect(driver, url); dialect != ir.Generic {
				c.Dialect = dialect
			}
			c.locate(url)
		}
	case strings.EqualFold(c.Type, "GENERIC"):
		c.locate(c.Attributes[customURL])
	}
	c.UsesJTDS = c.UsesJTDS || c.url == "" && strings.EqualFold(c.Type, "MSSQL")
	return c
}

func driverDialect(class, url string) ir.Dialect {
	if match := jdbcProtocol.FindStringSubmatch(url); match != nil {
		return cmp.Or(dialectsByDriver[strings.ToLower(match[1])], ir.Generic)
	}
	for part := range strings.SplitSeq(strings.ToLower(class), ".") {
		if dialect, ok := dialectsByDriver[part]; ok {
			return dialect
		}
	}
	return ir.Generic
}

// locate takes the server, port and database from a JDBC URL. An embedded database is known by its file.
func (c *Connection) locate(url string) {
	c.url, c.UsesJTDS = url, strings.HasPrefix(strings.ToLower(url), "jdbc:jtds:sqlserver:")
	if match := jdbcAddress.FindStringSubmatch(url); match != nil {
		c.Server, c.Port, c.Database = match[1], match[2], match[3]
	} else if protocol := jdbcProtocol.FindString(url); protocol != "" {
		c.Database, _, _ = strings.Cut(url[len(protocol):], ";")
	}
	if match := jdbcDatabase.FindStringSubmatch(url); match != nil {
		c.Database = match[1]
	}
}

// withConnections adds connections to a list. Each takes the place of an earlier one of its name.
func withConnections(list []*Connection, added ...*Connection) []*Connection {
	for _, connection := range added {
		if i := indexOfConnection(list, connection.Name); i >= 0 {
			list[i] = connection
		} else if connection.Name != "" {
			list = append(list, connection)
		}
	}
	return list
}

func indexOfConnection(list []*Connection, name string) int {
	for i, connection := range list {
		if strings.EqualFold(connection.Name, name) {
			return i
		}
	}
	return -1
}

func readConnections(parent *rules.Element, sources dataSources) []*Connection {
	var list []*Connection
	for _, element := range parent.All("connection") {
		list = withConnections(list, readConnection(element, sources))
	}
	return list
}

// keepAddresses leaves of a jdbc.properties only the drivers, the users, and the URLs without their passwords.
func keepAddresses(values map[string]string) {
	for key, value := range values {
		if strings.HasSuffix(key, "/driver") || strings.HasSuffix(key, "/url") || strings.HasSuffix(key, "/user") {
			values[key], _ = redact(value, plainText)
		} else {
			delete(values, key)
		}
	}
}
