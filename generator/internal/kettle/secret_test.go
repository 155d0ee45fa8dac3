package kettle

import (
	"strings"
	"testing"
)

func TestIsSecretName(t *testing.T) {
	for name := range strings.FieldsSeq(`password httpPassword CLUSTER_PASSWORD_0 EXTRA_OPTION_MYSQL.password DB_PASS dbpass DB_PASS_PROD
		db.pwd keyfilepass vfs.sftp.authkeypassphrase.10.0.0.1 client_secret AWS_SECRET_ACCESS_KEY apiKey X-Auth-Token Authorization SENHA_DW`) {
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
	equal(t, dump(t, p.Properties), `{"HOST":"h"}`)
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

func TestRedact(t *testing.T) {
	// Each § stands for a secret. A text without one must stay as it is.
	for kind, texts := range map[textKind][]string{
		plainText: {
			"sftp://me:§@host/a", "https://§@host", "jdbc:oracle:thin:scott/§@host:1521:x", "jdbc:mysql://h/d?user=u&password=§&ssl=true",
			"Server=h;Pwd=§;Uid=u", "https://h/api?api_key=§", "https://h/?a=1&key=§", "dblink('host=h user=u password=§', 'select 1')",
			"mysqldump -u root -p§ shop", "sqlcmd -S h -P § -i a.sql", "curl -u me:§ h", "PGPASSWORD=§ psql", "java -Da.password=§ x",
			"a;apiKey=§", "a;api-key=§", "a;AccessKey=§", "a;access_key=§", "a --access-key=§", "a;AccountKey=§", "a;account_key=§", "a;account-key=§",
			"create user a identified by '§'", "alter role a with password '§'", `{"client_secret": "§"}`, "Bearer §",
			"select u.password 'Password' from u join h on u.password=h.password where password = 'reset' and token=1",
			"update users set password='x' where id = ?", "Encrypted files", "sftp://${USER}:${PASS}@host/a", "http://host:8080/a?to=b@c",
			"jdbc:mysql://h/d?password=${P}", "mysql -u root -p${P}",
		},
		scriptText: {
			`var dbPassword = "§";`, "f({user: 'u', password: '§'})", "export DB_PASS=§", `DriverManager.getConnection(url, "u", "§")`,
			`if (password == "x") out = ok ? password : "none";`, `var password = "***"; var token = parts[0];`,
		},
		proseText: {"login: me\npassword: §", "Reads the password column"},
	} {
		for _, text := range texts {
			got, _ := redact(strings.ReplaceAll(text, "§", "hunter2hunter2"), kind)
			equal(t, got, strings.ReplaceAll(text, "§", redaction))
		}
	}
	for text, want := range map[string]string{
		"ftp://me:a@b/c@host/d": "ftp://me:[redacted]@host/d", "ftp://me:12@34@host/d": "ftp://me:[redacted]@host/d",
		"Encrypted 2be98afc86aa7f2e4cb79ce10bec3fd89": redaction, "Encrypted NOT-HEX-AT-ALL": redaction,
	} {
		got, _ := redact(text, plainText)
		equal(t, got, want)
	}
}
