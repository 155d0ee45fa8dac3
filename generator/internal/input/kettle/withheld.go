package kettle

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/rules"
)

// The steps and entries that run commands, send mail, move files between machines or call the web, by their types in
// lower case. Their text can hold a secret in any form, so none of it is shown.
var (
	withheldTypes = strings.Fields(`
		shell execprocess telnet talend_job_exec sparksubmit
		mail mailinput mailvalidator mail_validator get_pop syslog syslogmessage snmp_trap send_nagios_passive_check
		rest rssinput`)
	withheldPrefixes = strings.Fields(`ssh ftp sftp sqoop http webservice`)
)

var (
	// framework are the settings that any node has, and that hold no text of the user's but a name.
	framework = strings.Fields(`name type copies distribute custom_distribution partitioning gui xloc yloc draw nr parallel`)
	// fieldDeclaration are the settings with which a step declares a field that it gives.
	fieldDeclaration = strings.Fields(`name rename type length precision`)
	fieldTypes       = strings.Fields(`String Integer Number BigNumber Date Timestamp Boolean Binary`)
	// replyFields are the settings that name the fields in which a web call gives its reply.
	replyFields = strings.Fields(`name code response_time response_header`)
)

// withheld is what was taken out of such a node.
type withheld struct {
	at       diag.Position
	whole    *rules.Element
	checksum string
}

func isWithheld(nodeType string) bool {
	nodeType = strings.ToLower(nodeType)
	return slices.Contains(withheldTypes, nodeType) || slices.ContainsFunc(withheldPrefixes, func(prefix string) bool { return strings.HasPrefix(nodeType, prefix) })
}

// withhold leaves of each such node its framework and the fields that it declares.
func (d *document) withhold(nodes []*rules.Element) {
	for _, node := range nodes {
		if !isWithheld(node.Value("type")) {
			continue
		}
		d.withheld[node] = &withheld{diag.Position{File: d.path, Line: node.Line}, d.restored(node), checksum(node)}
		node.Children = slices.DeleteFunc(node.Children, func(setting *rules.Element) bool {
			return !slices.Contains(framework, strings.ToLower(setting.Name)) && !keepDeclarations(setting)
		})
	}
}

// keepDeclarations strips an element to the fields that it declares, and reports whether there are any.
func keepDeclarations(element *rules.Element) bool {
	declares := element.Name == "field" && slices.Contains(fieldTypes, element.Value("type"))
	element.Children = slices.DeleteFunc(element.Children, func(child *rules.Element) bool {
		namesReply := element.Name == "result" && slices.Contains(replyFields, child.Name)
		return !namesReply && !(declares && slices.Contains(fieldDeclaration, child.Name)) && !keepDeclarations(child)
	})
	return len(element.Children) > 0
}

// restored copies an element with its texts as they were written, since a cut may have taken a command with it.
func (d *document) restored(element *rules.Element) *rules.Element {
	whole := &rules.Element{Name: element.Name, Text: element.Text, Line: element.Line}
	if text, wasCut := d.asWritten[element]; wasCut {
		whole.Text = text
	}
	for _, child := range element.Children {
		whole.Children = append(whole.Children, d.restored(child))
	}
	return whole
}

// Withheld reports whether the node's text is left out of its Element, and so of every output.
func (n *Node) Withheld() bool { return n.withheld != nil }

// WithSecrets gives the node's settings, with any text that is withheld. None of it may be shown.
func (n *Node) WithSecrets() *rules.Element {
	if n.withheld != nil {
		return n.withheld.whole
	}
	return n.Element
}

// Citation stands in an output for a withheld text.
func (n *Node) Citation() string {
	return "not shown, since they may hold a password: see " + n.withheld.at.String()
}
