package kettle

import (
	"strings"
	"testing"
)

func TestIsSecretName(t *testing.T) {
	for name := range strings.FieldsSeq(`password httpPassword CLUSTER_PASSWORD_0 EXTRA_OPTION_MYSQL.password DB_PASS dbpass DB_PASS_PROD
		db.pwd keyfilepass vfs.sftp.authkeypassphrase.10.0.0.1 client_secret AWS_SECRET_ACCESS_KEY apiKey X-Auth-Token Authorization SENHA_DW MYSQLPW`) {
		if !IsSecretName(name) {
			t.Errorf("%s is a secret", name)
		}
	}
	for name := range strings.FieldsSeq(`pass_all_parameters pass_batchid passing_through_fields update_bypassed BYPASS key key_value
		is_key_private passwordField PASSWORD_FILE TOKEN_URL secretary PASSENGERS tokenizer _`) {
		if IsSecretName(name) {
			t.Errorf("%s is no secret", name)
		}
	}
}

const secretsEverywhere = `<job><entries><entry><name>set</name><fields>
<field><variable_name>API_TOKEN</variable_name><variable_value>hunter</variable_value></field>
<field><variable_name>FEED</variable_name><variable_value>ftp://u:hunter@h/</variable_value></field>
<field><variable_name>REGION</variable_name><variable_value>EU</variable_value></field></fields>
<headers><header><header_name>Authorization</header_name><header_value>hunter</header_value></header></headers>
<option property="ssl.key.password" value="hunter"/><!-- hunter -->
<proxyPassword><![CDATA[hunter]]></proxyPassword><credentials><a>hunter</a></credentials><password>${LOGIN}</password>
</entry></entries>
<parameters>
<parameter><name>DB_PASS</name><default_value>hunter</default_value></parameter>
<parameter><name>API_TOKEN</name><default_value/></parameter>
<parameter><name>FEED</name><default_value>ftp://test/</default_value></parameter>
<parameter><name>CODE</name><default_value/></parameter>
<parameter><name>LOGIN</name><default_value>hunter</default_value></parameter>
<parameter><name>FTP_PASS</name><default_value>${DB_PASS}</default_value></parameter>
</parameters>
<connection><name>db</name><password>hunter</password><attributes>
<attribute><code>EXTRA_OPTION_MYSQL.password</code><attribute>hunter</attribute></attribute>
<attribute><code>CUSTOM_URL</code><attribute>jdbc&#x3a;mysql://h/d?password&#x3d;hunter</attribute></attribute>
</attributes></connection>
<notepads><notepad><note>Password: hunter</note></notepad></notepads></job>`

func TestSecretsAreDroppedAndTheirVariablesStayUnset(t *testing.T) {
	p := tree{
		"a.kjb": secretsEverywhere, "broken.kjb": secretsEverywhere + "<",
		"kettle.properties": "LOGIN=hunter\nCODE=Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89\nSMTP_PWD=hunter\nHOST=h",
		"db.kdb":            "<connection><name>k</name><password>hunter</password></connection>",
		"jdbc.properties":   "a/password=hunter", "x/jdbc.properties": "a/password=hunter2",
	}.read(t)
	if all := dump(t, p); strings.Contains(all, "hunter") {
		t.Errorf("a secret survives in %s", all)
	}
	f := p.Files[0]
	equalLists(t, f.Parameters, Parameter{"FTP_PASS", "${DB_PASS}"})
	equal(t, dump(t, p.PropertyFiles["kettle.properties"]), `{"HOST":"h"}`)
	equal(t, len(f.Nodes[0].Element.All("fields/field")), 1)
	equal(t, f.Nodes[0].Element.Value("fields/field/variable_name"), "REGION")
	equal(t, f.Nodes[0].Redacted, false)
}

func TestAFieldNamedPasswordIsData(t *testing.T) {
	node := readOne(t, ktr(`<step><name>password</name><value>v</value><usetoken>Y</usetoken><password_field>pw</password_field>
		<fields><field><name>password</name><value>reset</value></field></fields></step>`)).Nodes[0]
	e := node.Element
	equalLists(t, []string{node.Name, e.Value("usetoken"), e.Value("password_field"), e.Value("fields/field/value")}, "password", "Y", "pw", "reset")
	equal(t, node.Redacted, false)
}

func TestRedactedStepIsMarked(t *testing.T) {
	f := readOne(t, ktr(`<step><name>a</name><fields><field><name>url</name><value>ftp://u:hunter@h</value></field></fields></step>
		<step><name>b</name><description>pwd=hunter</description><sql>-- password: hunter&#xa;select 1</sql></step>`))
	equalLists(t, []bool{f.Nodes[0].Redacted, f.Nodes[1].Redacted}, true, false)
	equal(t, f.Nodes[1].Element.Value("sql"), "-- password: [redacted]\nselect 1")
}

func TestConstantsOfSecretFieldsAreCut(t *testing.T) {
	constant := func(name string) string {
		return "<fields><field><name>" + name + "</name><nullif>§</nullif></field></fields>"
	}
	const user = `<step><name>call</name><type>Rest</type><headers><header><field>h</field><name>X-Api-Key</name></header></headers></step>
		<step><name>send</name><type>Mail</type><auth_password>m</auth_password></step>
		<step><name>set</name><type>SetVariable</type><fields><field><field_name>v</field_name><variable_name>DB_PASS</variable_name></field></fields></step>`
	for _, c := range []struct{ settings, secret, data string }{
		{"<lookup><value><name>a</name><rename>token</rename><default>§</default></value></lookup>", "hunter2", "word"},
		{constant("token"), "hunter2", "{contact.address_1}"}, {constant("url_token"), "hunter2", "?access_token="},
		{constant("smtppass"), "hunter", "none"},
		{constant("pass"), "hunter2", "Distinction"},
		{constant("Auth"), "Token hunter2", "Basic"},
		{constant("h"), "hunter", "N/A"}, {constant("m"), "hunter", "none"}, {constant("v"), "hunter", "${OTHER}"},
		{"<calculation><field_name>api_key</field_name><calc_type>CONSTANT</calc_type><field_a>§</field_a></calculation>", "hunter", "0"},
		{"<formula><field_name>password</field_name><formula_string>§</formula_string></formula>", `"hunter"`, `"a" &amp; [b] &amp; "c"`},
		{"<type>ValueMapper</type><target_field>password</target_field><fields><field><target_value>§</target_value></field></fields>", "hunter", "expired"},
		{"<type>DataGrid</type><fields><field><name>password</name></field></fields><data><line><item>§</item></line></data>", "hunter", "xxxxxx"},
		{"<type>DataGrid</type><fields><field/><field/></fields><data><line><item>db_pass</item><item>§</item></line></data>", "hunter2", "varchar"},
		{"<compare><condition><leftvalue>token</leftvalue><value><text>§</text></value></condition></compare>", "hunter" + generated(20), "hunter2"},
	} {
		read := func(value string) *File {
			return readOne(t, ktr("<step><name>a</name>"+strings.ReplaceAll(c.settings, "§", value)+"</step>"+user))
		}
		if f := read(c.secret); strings.Contains(dump(t, f), "hunter") || !f.Nodes[0].Redacted {
			t.Errorf("%s keeps %s", c.settings, c.secret)
		}
		if read(c.data).Nodes[0].Redacted {
			t.Errorf("%s loses %s", c.settings, c.data)
		}
	}
}

func TestAVariableThatACommandUsesAsAPasswordStaysUnset(t *testing.T) {
	f := readOne(t, `<job><entries><entry><type>SHELL</type><script>kitchen.sh -pass=${A} -job=${B} https://h/?key=${B}</script></entry></entries><parameters>
		<parameter><name>A</name><default_value>hunter</default_value></parameter><parameter><name>B</name><default_value>b</default_value></parameter>
		</parameters></job>`)
	equalLists(t, f.Parameters, Parameter{"B", "b"})
}

func TestTextOfOutsideWorkIsWithheld(t *testing.T) {
	entry := func(kind, script string) string {
		return "<job><entries>\n<entry><name>a</name><type>" + kind + "</type><description>hunter</description><script>" + script + `</script><xloc>7</xloc>
			<fields><field><name>out</name><type>String</type><path>hunter</path></field><field><name>hunter</name></field></fields></entry>
			<entry><name>a</name><nr>1</nr></entry></entries></job>`
	}
	const script = "export PASS=hunter;psql"
	for kind := range strings.FieldsSeq("SHELL ExecProcess SSH SSH2_GET MAIL Mail GET_POP FTP_PUT FTPS_GET SFTPPut HTTP HTTPPOST Rest WebServiceLookup") {
		f := readOne(t, entry(kind, script))
		if all := dump(t, f); strings.Contains(all, "hunter") {
			t.Errorf("the text survives in %s", all)
		}
		equalLists(t, []string{f.Nodes[0].Element.Value("xloc"), f.Nodes[0].Element.Value("fields/field/name")}, "7", "out")
		for _, drawing := range f.Nodes {
			equal(t, drawing.Outline(), "settings: not shown, since they may hold a password: see a.ktr:2\n")
			equal(t, drawing.WithSecrets().Value("script"), script)
		}
	}
	checksumOf := func(kind, script string) string { return readOne(t, entry(kind, script)).Nodes[0].Checksum() }
	equal(t, checksumOf("Rest", "a") == checksumOf("Rest", "b"), false)
	equal(t, checksumOf("Rest", "export PASS=one"), checksumOf("Rest", "export PASS=two"))
}

func TestAVariableIsASecretByItsNameAndValueTogether(t *testing.T) {
	parameter := func(name, value string) string {
		return "<parameter><name>" + name + "</name><default_value>" + value + "</default_value></parameter>"
	}
	p := tree{
		"a.kjb":             kjb("<parameters>" + parameter("MAPS_KEY", generated(32)) + parameter("API_AUTH", "hunter2") + parameter("USE_AUTH", "Y") + "</parameters>"),
		"kettle.properties": "FEED_KEY=" + generated(32) + "\nSORT_KEY=id\nBATCH=" + generated(18),
	}.read(t)
	equalLists(t, p.Files[0].Parameters, Parameter{"USE_AUTH", "Y"})
	equal(t, dump(t, p.PropertyFiles["kettle.properties"]), `{"BATCH":"`+generated(18)+`","SORT_KEY":"id"}`)
}
