package lower

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
)

var connectionSetting = diag.Define(diag.Code{
	ID: "G019", Title: "a connection's setting is not followed", Cause: diag.Unsupported,
	Doc: "The connection has a driver's option, or runs SQL when it opens, that may change the rows of its steps. If it changes none " +
		"of yours, list its name under the connection's `ignore_options`, or `SQL_CONNECT` for a statement that is no setting.",
	Example: "`maxRows=1000`, or `set datefirst 1`.",
})

// harmlessOption matches the options of the JDBC drivers that say how to reach a server, sign in, log, or go faster.
var harmlessOption = regexp.MustCompile(`ssl|tls|timeout|trust|keystore|certificate|encrypt|auth|kerberos|krb|gss|jaas|ntlm|password|token|` +
	`publickey|wallet|socket|tcp|keepalive|reconnect|retr(y|ies)|failover|loadbalance|pool|cache|prep|batch|fetch|buffer|compress|packet|` +
	`^log|profile|^oracle\.net\.|^v\$session\.|^db_close|^(` + strings.Join(strings.Fields(`
	access_mode_data allowloadlocalinfile allowlocalinfile allowmultiqueries allowurlinlocalinfile applicationintent applicationname
	appname assumeminserverversion auto_server binarytransfer connectionattributes createdatabaseifnotexist currentschema database
	databasename domain elidesetautocommits file_lock ifexists instance instancename integratedsecurity interactiveclient internal_logon
	jdbccomplianttruncation journal_mode lastupdatecount maintaintimestats namedpipe nullcatalogmeanscurrent nullnamepatternmatchesall
	options port portnumber preferquerymode progname protocolversion readonly relaxautocommit remarksreporting schema selectmethod
	servername sessionvariables synchronous targetservertype tds useaffectedrows usecursors useinformationschema uselobs usestreamingresults
	uselocalsessionstate uselocaltransactionstate user username workstationid wsid`), "|") + `)$`)

// followedOptions are read where values are, as they say how a driver hands over types and times.
var followedOptions = strings.Fields(`servertimezone stringtype tinyint1isbit yearisdatetype zerodatetimebehavior`)

var unicodeName = regexp.MustCompile(`(?i)^utf-?8(mb4)?$`)

// usualOptions gives the value with which an option changes nothing.
var usualOptions = map[string]string{
	"sendstringparametersasunicode": "true", "maxrows": "-1", "padcharswithspace": "false",
	"useoldaliasmetadatabehavior": "false", "emptystringsconverttozero": "true", "nodatetimestringsync": "false",
}

func isHarmless(name string, options map[string]string) bool {
	value := options[name]
	switch name {
	case "usetimezone", "uselegacydatetimecode", "usejdbccomplianttimezoneshift":
		// They move times between Kettle's zone and this one, and times are a gap where the two differ.
		return options["servertimezone"] != ""
	case "characterencoding", "charactersetresults", "charset":
		return unicodeName.MatchString(value)
	case "useunicode":
		return value != "false"
	}
	usual, hasUsual := usualOptions[name]
	return hasUsual && strings.EqualFold(usual, value) || slices.Contains(followedOptions, name) || harmlessOption.MatchString(name)
}

// openSession gives a connection what its options and its connect-time SQL set, and lists what of them is not followed.
func openSession(c *kettle.Connection, ignored []string, kettleZone string) {
	session := sql.ReadSession(c.Attributes[kettle.ConnectSQL], c.Dialect)
	c.SearchPath, c.Database, c.Collation = session.SearchPath, cmp.Or(session.Database, c.Database), cmp.Or(session.Collation, c.Collation)
	c.LongestList = session.LongestList
	unknown := session.Unknown
	if !sql.IsAssumedZone(session.TimeZone, c.Dialect, kettleZone) {
		unknown = append(unknown, "time_zone")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		if !isHarmless(name, c.Options) {
			unknown = append(unknown, name)
		}
	}
	if c.Attributes["USE_POOLING"] == "Y" && c.Attributes["POOLING_defaultCatalog"] != "" {
		unknown = append(unknown, "defaultcatalog")
	}
	for _, name := range unknown {
		name = cmp.Or(name, kettle.ConnectSQL)
		if !slices.ContainsFunc(ignored, func(other string) bool { return strings.EqualFold(other, name) }) {
			c.Unfollowed = append(c.Unfollowed, name)
		}
	}
}

var settingName = regexp.MustCompile(`^[\w.$]+$`)

// sessionGap returns the gap of a step on a connection with a setting that is not followed, or nil. It quotes no value.
func sessionGap(c *kettle.Connection) *diag.Gap {
	switch {
	case len(c.Unfollowed) == 0:
		return nil
	case c.Unfollowed[0] == kettle.ConnectSQL:
		return connectionSetting.Gapf("the connection %q runs SQL when it opens that is no setting, and may change rows", c.Name)
	case !settingName.MatchString(c.Unfollowed[0]):
		return connectionSetting.Gapf("the connection %q has a setting that cannot be read, and may change rows", c.Name)
	}
	return connectionSetting.Gapf("the connection %q sets %s, which may change rows", c.Name, c.Unfollowed[0])
}
