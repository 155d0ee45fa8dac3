package kettle

import (
	"fmt"
	"testing"
)

func connection(name, database string) string {
	return fmt.Sprintf("<connection><name>%s</name><type>MYSQL</type><database>%s</database></connection>", name, database)
}

func generic(class, url string) string {
	return "<type>GENERIC</type><attributes><attribute><code>CUSTOM_DRIVER_CLASS</code><attribute>" + class +
		"</attribute></attribute><attribute><code>CUSTOM_URL</code><attribute>" + url + "</attribute></attribute></attributes>"
}

func TestDialectAndAddress(t *testing.T) {
	for settings, want := range map[string]string{
		"<type>MARIADB</type><server>h</server><port>1</port><database>d</database><access>, </access>": "mysql h 1 d ",
		"<type>NETEZZA</type>": "generic    ",
		"<type>GENERIC</type><access>JNDI</access><database>sales</database>":                   "postgresql h 5432 dw sales",
		"<type>ORACLE</type><access>jndi</access><database>lost</database><server>old</server>": "oracle    lost",
		generic("org.h2.Driver", "${URL}"):                                                      "h2    ",
		generic("", "jdbc:sqlite:data/a.db"):                                                    "sqlite   data/a.db ",
		generic("", "jdbc:mysql://u:p@${HOST}:${PORT}/d?password=p"):                            "mysql ${HOST} ${PORT} d ",
		generic("", "jdbc:sqlserver://h:1;password=p;databaseName=d"):                           "sqlserver h 1 d ",
		generic("", "jdbc:jtds:sqlserver://h/d"):                                                "sqlserver h  d ",
		generic("", "jdbc:oracle:thin:u/p@h:1521:d"):                                            "oracle h 1521 d ",
		generic("", "jdbc:oracle:thin:@//h:1521/d"):                                             "oracle h 1521 d ",
		generic("net.sourceforge.jtds.jdbc.Driver", "jdbc:jtds:sybase://h"):                     "generic h   ",
	} {
		c := tree{
			"a.ktr":                       ktr("<connection><name>db</name>" + settings + "</connection>"),
			"simple-jndi/jdbc.properties": "sales/driver=org.postgresql.Driver\nsales/url=jdbc:postgresql://h:5432/dw?password=p",
		}.read(t).Files[0].Connection(" DB")
		equal(t, fmt.Sprintf("%s %s %s %s %s", c.Dialect, c.Server, c.Port, c.Database, c.JNDI), want)
	}
}

func databases(connections []*Connection) []string {
	var list []string
	for _, c := range connections {
		list = append(list, c.Database)
	}
	return list
}

func shared(connections string) string { return "<sharedobjects>" + connections + "</sharedobjects>" }

func TestConnectionPrecedence(t *testing.T) {
	own := ktr(connection("a", "first") + connection("A", "own") + connection("b", "own") + connection("c", "own"))
	p := tree{
		".kettle/shared.xml": shared(connection("B", "shared") + connection("c", "shared")),
		"repo/c.kdb":         connection("c", "repository"), "repo/d.kdb": connection("d", "repository"),
		"repo/x/in.ktr": own, "out.ktr": own,
	}.read(t)
	equalLists(t, databases(p.Find("repo/x/in.ktr").Connections), "own", "shared", "repository", "repository")
	equalLists(t, databases(p.Find("out.ktr").Connections), "own", "shared", "shared", "repository")
	equalLists(t, databases(p.Shared), "shared", "shared", "repository")
	equal(t, p.Problems.Error(), `repo/c.kdb: .kettle/shared.xml has another database for "c"`)
	equal(t, p.Find("out.ktr").Connection("missing"), nil)
}

func TestWhichSharedObjectsApply(t *testing.T) {
	p := tree{
		"a/shared.xml": shared(connection("db", "a")), "b/shared.xml": shared(connection("db", "b")), "mine.xml": shared(connection("db", "mine")),
		"b/near.ktr": ktr(""), "b/named.kjb": kjb(`<shared_objects_file>${HOME}\mine.xml</shared_objects_file>`),
	}.read(t)
	equalLists(t, databases(p.Find("b/near.ktr").Connections), "b")
	equalLists(t, databases(p.Find("b/named.kjb").Connections), "mine")
}

func TestBrokenSharedObjectsAreReported(t *testing.T) {
	p := tree{"shared.xml": shared("\n<connection>"), "db.kdb": ""}.read(t)
	equal(t, len(p.Files), 0)
	equal(t, p.Problems.Error(), "db.kdb:1: not well-formed XML: it holds no element\nshared.xml:2: not well-formed XML: an end tag does not match its start tag")
}
