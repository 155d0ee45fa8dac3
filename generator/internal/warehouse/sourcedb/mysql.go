package sourcedb

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mysqlSession has definitions spelled alike for any user.
var mysqlSession = []string{"set session sql_mode = '', sql_quote_show_create = 1, time_zone = '+00:00', lock_wait_timeout = 60", "start transaction read only"}

// mySQL is MariaDB too.
type mySQL struct {
	db      *sql.DB
	session *sql.Conn
	// home is the address's database, and homeInKettle the connection's name for it, if that is known.
	home, homeInKettle string
	grants             []string
	catalog            *Catalog
}

func mysqlConfig(address Address) (*mysql.Config, error) {
	options, config := address.url.Query(), mysql.NewConfig()
	password, _ := address.url.User.Password()
	config.User, config.Passwd = cmp.Or(address.url.User.Username(), options.Get("user")), cmp.Or(password, options.Get("password"), os.Getenv("MYSQL_PWD"))
	config.Net, config.Addr, config.DBName = "tcp", address.url.Host, strings.TrimPrefix(address.url.Path, "/")
	config.TLSConfig, config.Timeout, config.ReadTimeout, config.Logger = cmp.Or(options.Get("tls"), "preferred"), connectTimeout, 4*connectTimeout, &mysql.NopLogger{}
	if options.Has("socket") {
		config.Net, config.Addr = "unix", options.Get("socket")
	}
	for option := range options {
		if !slices.Contains([]string{"user", "password", "socket", "tls"}, option) {
			return nil, errors.New("a MySQL address takes only the options user, password, socket and tls")
		}
	}
	if config.Addr == "" || config.DBName == "" {
		return nil, errors.New("a MySQL address needs a database, and a host or the option socket")
	}
	return config, nil
}

func openMySQL(ctx context.Context, address Address, connection *link.Connection, catalog *Catalog) (server, error) {
	config, err := mysqlConfig(address)
	if err != nil {
		return nil, err
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	m := &mySQL{db: sql.OpenDB(connector), home: config.DBName, homeInKettle: cmp.Or(connection.BareSchemas()...), catalog: catalog}
	if m.session, err = m.db.Conn(ctx); err != nil {
		return nil, errors.Join(err, m.db.Close())
	}
	for _, statement := range mysqlSession {
		if _, err := m.session.ExecContext(ctx, statement); err != nil {
			m.close()
			return nil, err
		}
	}
	return m, nil
}

// close ends the transaction with the connection. Nothing is lost if that fails.
func (m *mySQL) close() { _, _ = m.session.Close(), m.db.Close() }

// rows gives a null as an empty text, and no rows for what the user may not see.
func (m *mySQL) rows(ctx context.Context, query string, parameters ...any) ([][]string, error) {
	result, err := m.session.QueryContext(ctx, query, parameters...)
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok && slices.Contains(hiddenErrors, refusal.Number) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer result.Close()
	names, err := result.Columns()
	var rows [][]string
	for err == nil && result.Next() {
		cells, row := make([]any, len(names)), make([]string, len(names))
		for i := range cells {
			cells[i] = &sql.NullString{}
		}
		err = result.Scan(cells...)
		for i, cell := range cells {
			row[i] = cell.(*sql.NullString).String
		}
		rows = append(rows, row)
	}
	return rows, cmp.Or(err, result.Err())
}

// hiddenErrors deny a database, a table, a column, a privilege, a routine or a view's tables.
var hiddenErrors = []uint16{1044, 1142, 1143, 1227, 1305, 1345, 1356, 1370}

// show gives one cell of SHOW CREATE, or "" if the user may not see it.
func (m *mySQL) show(ctx context.Context, o object, cell int) (string, error) {
	rows, err := m.rows(ctx, "show create "+o.id+" "+backquoted(o.schema)+"."+backquoted(o.name))
	if len(rows) == 0 {
		return "", err
	}
	return definer.ReplaceAllString(rows[0][cell], "$1"), err
}

func backquoted(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

const quotedName = "`(?:[^`]|``)*`"

var (
	definer = regexp.MustCompile(`^(CREATE (?:ALGORITHM=\w+ )?)DEFINER=(?:` + quotedName + `|"[^"]*"|[^\s@]*)(?:@(?:` + quotedName + `|"[^"]*"|\S*))? `)
	// quotedOrComment finds a COMMENT outside names and texts.
	quotedOrComment = regexp.MustCompile(quotedName + `|(?: COMMENT[ =])?'(?:[^'\\]|''|\\.)*'`)
	// maybeLostDefault matches a default with a question mark, which the server shows in place of an emoji.
	maybeLostDefault = regexp.MustCompile(` DEFAULT '(?:[^'\\]|''|\\.)*\?(?:[^'\\]|''|\\.)*'`)
	// tableOption matches those that bear on rows. Others may hold the address of another server.
	tableOption = regexp.MustCompile(` (?:ENGINE|AUTO_INCREMENT|DEFAULT CHARSET|COLLATE)=\w+`)
)

func (m *mySQL) list(ctx context.Context) (*index, error) {
	query, err := queries.ReadFile("queries/mysql_objects.sql")
	if err != nil {
		return nil, err
	}
	grants, err := m.rows(ctx, "show grants")
	if err != nil {
		return nil, err
	}
	m.grants = slices.Concat(grants...)
	rows, err := m.rows(ctx, string(query))
	objects := objectsOf(rows)
	if !strings.EqualFold(m.home, m.homeInKettle) {
		// The address's database stands for the connection's, even where the server has both.
		objects = where(objects, func(o object) bool { return !strings.EqualFold(o.schema, m.homeInKettle) })
	}
	return newIndex(objects, []string{m.home, m.homeInKettle}, false), err
}

// preamble names the server as mysqldump does, since MySQL and MariaDB round differently, and says where it cuts a GROUP_CONCAT.
func (m *mySQL) preamble(ctx context.Context) (string, error) {
	rows, err := m.rows(ctx, "select version(), @@global.group_concat_max_len")
	if err != nil || len(rows) == 0 {
		return "", err
	}
	return fmt.Sprintf("-- Server version %s\nSET GLOBAL group_concat_max_len = %s;\n", strings.Join(strings.Fields(rows[0][0]), " "), rows[0][1]), nil
}

// nameOf spells a table as the estate knows it.
func (m *mySQL) nameOf(o object) string {
	schema := o.schema
	if strings.EqualFold(schema, m.home) {
		schema = m.homeInKettle
	}
	return strings.TrimPrefix(backquoted(schema)+".", "``.") + backquoted(o.name)
}

func (m *mySQL) define(ctx context.Context, o object, isWritten bool) (string, error) {
	switch o.kind {
	case Table:
		return m.table(ctx, o, isWritten)
	case View:
		return m.view(ctx, o)
	case Sequence:
		return m.sequence(ctx, o, isWritten)
	default:
		return m.program(ctx, o)
	}
}

// sequence says how far one has come only where the estate draws from it, as that changes all the time.
func (m *mySQL) sequence(ctx context.Context, o object, isWritten bool) (string, error) {
	definition, err := m.show(ctx, o, 1)
	if definition == "" {
		return "", err
	}
	if definition += ";\n"; !isWritten {
		return definition, err
	}
	rows, err := m.rows(ctx, "select next_not_cached_value from "+backquoted(o.schema)+"."+backquoted(o.name))
	if len(rows) > 0 {
		definition += "ALTER SEQUENCE " + m.nameOf(o) + " RESTART WITH " + rows[0][0] + ";\n"
	}
	return definition, err
}

func (m *mySQL) table(ctx context.Context, o object, isWritten bool) (string, error) {
	definition, err := m.show(ctx, o, 1)
	if definition == "" {
		m.catalog.warn("the %s is not saved; that needs SELECT on the whole of it", o)
		return "", err
	}
	if isWritten && !m.seesTriggersOf(o) {
		m.catalog.warn("triggers in %s may be missing, and the models would then not do what those do; seeing them needs the TRIGGER privilege", o.schema)
	}
	definition = quotedOrComment.ReplaceAllStringFunc(definition, func(match string) string {
		if strings.HasPrefix(match, " COMMENT") {
			return ""
		}
		return match
	})
	_, body, _ := strings.Cut(definition, " (\n  ")
	body, rest, _ := strings.Cut(body, "\n)")
	elements := strings.Split(body, ",\n  ")
	for i, element := range elements {
		if strings.Contains(element+rest, "utf8mb4") {
			element = maybeLostDefault.ReplaceAllString(element, " DEFAULT not_shown()")
		}
		elements[i] = strings.TrimSpace(columnWithoutSecrets(element, ir.MySQL))
	}
	rest, _, _ = strings.Cut(rest, "'")
	options := slices.DeleteFunc(tableOption.FindAllString(rest, -1), func(option string) bool {
		// The counter of a table that the estate only reads changes all the time, and no row.
		return !isWritten && strings.HasPrefix(option, " AUTO_INCREMENT")
	})
	comments, err := m.comments(ctx, o)
	return createTable(m.nameOf(o), elements, strings.Join(options, "")) + comments, err
}

func (m *mySQL) comments(ctx context.Context, table object) (string, error) {
	rows, err := m.rows(ctx, `select '', table_comment, 0 from information_schema.tables where table_schema = ? and table_name = ?
		union all select column_name, column_comment, ordinal_position from information_schema.columns where table_schema = ? and table_name = ?
		order by 3`, table.schema, table.name, table.schema, table.name)
	var out strings.Builder
	for _, row := range rows {
		column := row[0]
		if column != "" {
			column = backquoted(column)
		}
		out.WriteString(commentOn(m.nameOf(table), column, row[1], ir.MySQL))
	}
	return out.String(), err
}

var triggerGrant = regexp.MustCompile(`^GRANT (?:.*, )?(?:TRIGGER|ALL PRIVILEGES)(?:, .*)? ON (\*|` + quotedName + `)\.(\*|` + quotedName + `) TO `)

// seesTriggersOf reports whether the user has the privilege without which a table seems to have no trigger.
func (m *mySQL) seesTriggersOf(table object) bool {
	asPattern := strings.NewReplacer(`\\_`, "_", `\\%`, "%", "_", ".", "%", ".*")
	return slices.ContainsFunc(m.grants, func(grant string) bool {
		on := triggerGrant.FindStringSubmatch(grant)
		if on == nil || on[1] == "*" {
			return on != nil
		}
		inSchema, _ := regexp.MatchString(asPattern.Replace(regexp.QuoteMeta(on[1])), backquoted(table.schema)) // A faulty pattern grants nothing.
		return inSchema && (on[2] == "*" || on[2] == backquoted(table.name))
	})
}

// view gives a table of its columns first, as those are all that a model needs of it.
func (m *mySQL) view(ctx context.Context, o object) (string, error) {
	columns, err := m.rows(ctx, `select column_name, column_type, collation_name from information_schema.columns
		where table_schema = ? and table_name = ? order by ordinal_position`, o.schema, o.name)
	if len(columns) == 0 {
		m.catalog.warn("the %s is not saved, since the server gives it no columns", o)
		return "", err
	}
	var elements []string
	for _, column := range columns {
		element := backquoted(column[0]) + " " + column[1]
		if column[2] != "" {
			element += " COLLATE " + column[2]
		}
		elements = append(elements, element)
	}
	definition, err := m.show(ctx, o, 1)
	if definition == "" {
		m.catalog.warn("only the columns of the %s are saved; its query needs the SHOW VIEW privilege", o)
	}
	return createTable(m.nameOf(o), elements, "") + viewInPlaceOf(o, m.nameOf(o), definition, ir.MySQL), err
}

// program defines a routine or a trigger.
func (m *mySQL) program(ctx context.Context, o object) (string, error) {
	definition, err := m.show(ctx, o, 2)
	if err != nil {
		return "", err
	}
	definition, ok := bodyWithoutSecrets(o, definition, ir.MySQL)
	if !ok || definition == "" {
		m.catalog.warn("the body of the %s is not saved, since this user may not see it, or it cannot be searched for secrets", o)
		if o.kind == Routine {
			return "", nil
		}
		events, err := m.rows(ctx, `select action_timing, event_manipulation from information_schema.triggers
			where trigger_schema = ? and trigger_name = ?`, o.schema, o.name)
		if len(events) == 0 {
			return "", err
		}
		definition = fmt.Sprintf("CREATE TRIGGER %s %s ON %s FOR EACH ROW BEGIN %s END", backquoted(o.name), strings.Join(events[0], " "), backquoted(o.variant), unknownBody)
	}
	return "DELIMITER ;;\n" + strings.TrimRight(definition, ";\r\n\t ") + " ;;\nDELIMITER ;\n", nil
}
