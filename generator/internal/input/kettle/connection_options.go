package kettle

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	optionPrefix = "EXTRA_OPTION_"
	// ConnectSQL is the attribute that holds the statements which a connection runs when it opens.
	ConnectSQL = "SQL_CONNECT"
)

// parentTypes names the type of connection whose options another takes as well as its own.
var parentTypes = map[string]string{
	"MARIADB": "MYSQL", "INFOBRIGHT": "MYSQL", "INFINIDB": "MYSQL",
	"GREENPLUM": "POSTGRESQL", "REDSHIFT": "POSTGRESQL", "MSSQLNATIVE": "MSSQL", "AZURESQLDB": "MSSQL",
}

// Expanded returns the connection as one run sees it: with the values of its variables, and with its driver's options.
func (c Connection) Expanded(expand func(text string) string) Connection {
	c.Attributes = maps.Clone(c.Attributes)
	for code, value := range c.Attributes {
		c.Attributes[code] = expand(value)
	}
	for _, text := range []*string{&c.Name, &c.Database, &c.Server, &c.Port, &c.User, &c.url} {
		*text = expand(*text)
	}
	if c.JNDI == "" && strings.EqualFold(c.Type, "GENERIC") {
		// Variables may hold the whole of the driver's name, and of the URL.
		c.Dialect = driverDialect(c.Attributes["CUSTOM_DRIVER_CLASS"], c.url)
		c.locate(c.url)
	}
	c.Options = map[string]string{}
	c.takeParameters(c.url)
	// Kettle pastes the database's name into the URL, so parameters work there too.
	c.Database = c.takeParameters(c.Database)
	for _, code := range slices.Sorted(maps.Keys(c.Attributes)) {
		typed, isOption := strings.CutPrefix(code, optionPrefix)
		kind, name, _ := strings.Cut(typed, ".")
		own := strings.ToUpper(c.Type)
		if value := c.Attributes[code]; isOption && c.JNDI == "" && value != "><EMPTY><" && name != "" && (kind == own || kind == parentTypes[own]) {
			c.Options[strings.ToLower(expand(name))] = value
		}
	}
	c.User, c.Database = cmp.Or(c.User, c.Option("user")), cmp.Or(c.Option("databaseName"), c.Database)
	if settings := c.settingsInOptions(); settings != "" {
		c.Attributes[ConnectSQL] = settings + c.Attributes[ConnectSQL]
	}
	return c
}

// serverSwitch is one of the settings in PostgreSQL's option "options", or else a word that is none.
var serverSwitch = regexp.MustCompile(`(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)|\S+`)

// settingsInOptions spells as SQL the options that a driver hands on to the session.
func (c *Connection) settingsInOptions() string {
	var script strings.Builder
	for _, match := range serverSwitch.FindAllStringSubmatch(c.Option("options"), -1) {
		name, value := strings.ReplaceAll(match[1], "-", "_"), strings.ReplaceAll(match[2], `\`, "")
		if name != "search_path" {
			value = "'" + strings.ReplaceAll(value, "'", "''") + "'"
		}
		script.WriteString("set " + name + " = " + value + ";\n")
	}
	if path := cmp.Or(c.Option("currentSchema"), c.Option("schema")); path != "" {
		script.WriteString("set search_path = " + path + ";\n")
	}
	if variables := c.Option("sessionVariables"); variables != "" {
		script.WriteString("set " + strings.ReplaceAll(variables, ";", ",") + ";\n")
	}
	return script.String()
}

// takeParameters adds the parameters of a JDBC URL to the options, and returns what comes before them.
func (c *Connection) takeParameters(address string) string {
	start := strings.IndexAny(address, "?;")
	if start < 0 {
		return address
	}
	isQuery, separator := address[start] == '?', ";"
	if isQuery {
		separator = "&"
	}
	for parameter := range strings.SplitSeq(address[start+1:], separator) {
		name, value, _ := strings.Cut(parameter, "=")
		if decoded, err := url.QueryUnescape(value); isQuery && err == nil {
			value = decoded
		}
		if name = strings.ToLower(strings.TrimSpace(name)); name != "" {
			c.Options[name] = value
		}
	}
	return address[:start]
}
