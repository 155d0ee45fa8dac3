package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/rules"
)

// outOfScope holds, in lower case, the beginnings of the types of steps that act outside the database.
var outOfScope = strings.Fields(`
	mail sftp ftp ssh http rest webservice rss kafka mqtt jms amqp syslog socket ldap salesforce sap google typeexitgoogle
	execprocess processfiles zipfile pentahoreporting mongodb cassandra hbase elasticsearch palo civicrm changefileencoding`)

// readOnly holds the types of steps that have a connection and write nothing through it.
var readOnly = strings.Fields(`
	tableinput dblookup dbjoin dynamicsqlrow tableexists columnexists gettablenames tablecompare mondrianinput sequence sqlfileoutput`)

// MayWriteTables reports whether a step is of a type that uses a connection for more than reading.
func MayWriteTables(step *kettle.Node) bool {
	return step.Element.Child("connection") != nil && !slices.Contains(readOnly, strings.ToLower(step.Type))
}

// describeUnknown stands in for a missing rule. It declares whatever the step may write, so that no table looks complete.
func describeUnknown(step *rules.Step) (rules.Lowering, error) {
	stepType := strings.ToLower(step.Type)
	if step.Settings.Text("connection") != "" && !slices.Contains(readOnly, stepType) {
		declareLikelyWrites(step)
	}
	step.Declared.Guards = stepType == "abort"
	if slices.ContainsFunc(outOfScope, func(prefix string) bool { return strings.HasPrefix(stepType, prefix) }) {
		return nil, diag.NotWarehouseWork.Gapf("a %s step acts outside the database", step.Type)
	}
	return nil, NoRule.Gapf("no rule translates a %s step", step.Type)
}

func declareLikelyWrites(step *rules.Step) {
	connection := step.Connection("connection")
	for _, paths := range [][2]string{{"schema", "table"}, {"lookup/schema", "lookup/table"}, {"schemaname", "tablename"}} {
		if step.Settings.Text(paths[1]) != "" {
			_, _ = step.Target(connection, paths[0], paths[1]) // The step is a gap either way.
			return
		}
	}
	step.WritesAny(connection)
}
