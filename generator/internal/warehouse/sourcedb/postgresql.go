package sourcedb

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

//go:embed queries/*.sql
var queries embed.FS

// pgSession spells every name with its schema, and every constant alike for any user.
const pgSession = `begin isolation level repeatable read, read only;
	set local search_path = pg_catalog; set local client_encoding = 'UTF8'; set local standard_conforming_strings = on;
	set local quote_all_identifiers = off; set local datestyle = iso; set local intervalstyle = postgres; set local time zone 0;
	set local extra_float_digits = 1; set local bytea_output = hex; set local lock_timeout = '1min'`

type postgreSQL struct {
	connection *pgconn.PgConn
	bare       []string
	catalog    *Catalog
}

func openPostgreSQL(ctx context.Context, address Address, connection *link.Connection, catalog *Catalog) (server, error) {
	config, err := pgconn.ParseConfig(address.url.String())
	if fault, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		// Its own message quotes the address.
		return nil, fmt.Errorf("the address or a PG variable has a faulty setting: %w", cmp.Or(fault.Unwrap(), errAddress))
	} else if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["application_name"] = "ekos-gen"
	p := &postgreSQL{bare: connection.BareSchemas(), catalog: catalog}
	if p.connection, err = pgconn.ConnectConfig(ctx, config); err != nil {
		return nil, err
	}
	if err := p.connection.Exec(ctx, pgSession).Close(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// close ends the transaction with the connection. Nothing is lost if that fails.
func (p *postgreSQL) close() { _ = p.connection.Close(context.Background()) }

// rows gives a null as an empty text.
func (p *postgreSQL) rows(ctx context.Context, query string, parameters ...[]byte) ([][]string, error) {
	result := p.connection.ExecParams(ctx, query, parameters, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], string(cell))
		}
	}
	return rows, result.Err
}

// ask runs a query of the folder, which may be about one object.
func (p *postgreSQL) ask(ctx context.Context, name string, about ...object) ([][]string, error) {
	query, err := queries.ReadFile("queries/postgresql_" + name + ".sql")
	if err != nil {
		return nil, err
	}
	var ids [][]byte
	for _, o := range about {
		ids = append(ids, []byte(o.id))
	}
	return p.rows(ctx, string(query), ids...)
}

// one is ask for a query that gives one row.
func (p *postgreSQL) one(ctx context.Context, name string, about ...object) ([]string, error) {
	rows, err := p.ask(ctx, name, about...)
	if err != nil || len(rows) == 0 || rows[0][0] == "" {
		return nil, cmp.Or(err, errors.New("it was dropped meanwhile; run the command again"))
	}
	return rows[0], nil
}

func (p *postgreSQL) list(ctx context.Context) (*index, error) {
	rows, err := p.ask(ctx, "objects")
	// A role or a database may have a search path that no Kettle file shows.
	return newIndex(objectsOf(rows), p.bare, true), err
}

func (p *postgreSQL) preamble(ctx context.Context) (string, error) {
	row, err := p.one(ctx, "database")
	if err != nil {
		return "", err
	}
	return row[0] + ";\n", nil
}

func (p *postgreSQL) define(ctx context.Context, o object, isWritten bool) (string, error) {
	switch o.kind {
	case Table, View:
		return p.relation(ctx, o, isWritten)
	case Sequence:
		return p.sequence(ctx, o, isWritten)
	default:
	}
	row, err := p.one(ctx, o.kind.String(), o)
	switch {
	case err != nil:
		return "", err
	case o.kind == Collation:
		return row[0] + ";\n", nil
	case o.kind == Type:
		return columnWithoutSecrets(row[0], ir.PostgreSQL) + ";\n", nil
	}
	definition, ok := bodyWithoutSecrets(o, row[0], ir.PostgreSQL)
	if o.kind == Routine && (!ok || row[1] != "sql" && row[1] != "plpgsql") {
		p.catalog.warn("the body of the %s is not saved, since it is not SQL that can be searched for secrets", o)
		definition = row[2] + " LANGUAGE sql AS $$ " + unknownBody + " $$"
	} else if !ok {
		return "", errors.New("its definition cannot be searched for secrets")
	}
	return strings.TrimRight(definition, ";\n ") + ";\n", nil
}

// relation gives a view a table of its columns first, as those are all that a model needs of it.
func (p *postgreSQL) relation(ctx context.Context, o object, isWritten bool) (string, error) {
	row, err := p.one(ctx, "relation", o)
	if err != nil {
		return "", err
	}
	name, view := row[0], row[1]
	parts, err := p.ask(ctx, "parts", o)
	if err != nil {
		return "", err
	}
	var elements, after []string
	for _, part := range parts {
		switch kind, column, text := part[0], part[1], part[2]; kind {
		case "element":
			elements = append(elements, columnWithoutSecrets(text, ir.PostgreSQL))
		case "index":
			after = append(after, columnWithoutSecrets(text, ir.PostgreSQL)+";\n")
		case "comment":
			after = append(after, commentOn(name, column, text, ir.PostgreSQL))
		case "identity":
			position, err := p.position(ctx, object{kind: Sequence, schema: o.schema, name: column, id: text}, isWritten)
			if after = append(after, position); err != nil {
				return "", err
			}
		}
	}
	if o.kind == View {
		after = []string{viewInPlaceOf(o, name, view, ir.PostgreSQL)}
	}
	return strings.Join(slices.Insert(after, 0, createTable(name, elements, "")), ""), nil
}

func (p *postgreSQL) sequence(ctx context.Context, o object, isWritten bool) (string, error) {
	row, err := p.one(ctx, "sequence", o)
	if err != nil {
		return "", err
	}
	position, err := p.position(ctx, o, isWritten)
	return row[0] + ";\n" + position, err
}

// position says how far a sequence has come. That is left out where the estate draws no number, as it changes all the time.
func (p *postgreSQL) position(ctx context.Context, sequence object, isWritten bool) (string, error) {
	if !isWritten {
		return "", nil
	}
	row, err := p.one(ctx, "sequence", sequence)
	if err != nil {
		return "", err
	}
	name, mayRead := row[1], row[2] == "t"
	if !mayRead {
		p.catalog.warn("the position of the %s is not saved; that needs SELECT on it", sequence)
		return "", nil
	}
	rows, err := p.rows(ctx, "select last_value, is_called::text from "+name)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("SELECT setval(%s, %s, %s);\n", literal(name, ir.PostgreSQL), rows[0][0], rows[0][1]), nil
}
