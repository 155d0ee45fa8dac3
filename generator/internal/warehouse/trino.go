package warehouse

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	_ "time/tzdata" // The client loads the profile's time zone.

	"github.com/trinodb/trino-go-client/trino"
)

const (
	connectTimeout = 30 * time.Second
	// signInTimeout leaves a person the time to sign in with a browser.
	signInTimeout = 5 * time.Minute
)

// Trino is a pool of connections, which may be used side by side.
type Trino struct {
	target  *Target
	address string
	db      *sql.DB
}

// StatementError is the engine's own answer that a statement failed, as opposed to a failure to ask it.
type StatementError struct {
	// Type is Trino's USER_ERROR, INTERNAL_ERROR, INSUFFICIENT_RESOURCES or EXTERNAL. Name is such as TYPE_MISMATCH or Binder Error.
	Type, Name, Message string
}

func (e *StatementError) Error() string { return e.Name + ": " + e.Message }

// Connect reaches the target's Trino, and checks that it answers.
func (t *Target) Connect(ctx context.Context) (*Trino, error) {
	if t.Adapter != TrinoAdapter {
		return nil, fmt.Errorf("the target %q is %s, not Trino; choose another with --target", t.Name, t.Adapter)
	}
	var server struct {
		URL, Method string
		Attempts    int
	}
	err := t.relay.ask(ctx, "sign_in", map[string]any{}, &server)
	var connector *trino.Connector
	if err == nil {
		connector, err = t.connector(server.URL, server.Attempts)
	}
	if err != nil {
		return nil, fmt.Errorf("the target %q: %s", t.Name, t.Redact(err.Error()))
	}
	connection := &Trino{target: t, address: server.URL, db: sql.OpenDB(connector)}
	timeout := connectTimeout
	if strings.HasPrefix(server.Method, "oauth") {
		timeout = signInTimeout
	}
	if err := connection.ping(ctx, timeout); err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	return connection, nil
}

func (t *Target) connector(address string, attempts int) (*trino.Connector, error) {
	s := t.settings
	config := &trino.Config{
		ServerURI: address, HTTPClient: &http.Client{Transport: t.relay}, RequestRetryMaxAttempts: new(max(1, attempts)),
		Source: "ekos-gen", Catalog: t.Catalog, Schema: t.Schema, TimeZone: s.text("timezone"),
		SessionProperties: s.texts("session_properties"), Roles: s.texts("roles"),
	}
	tags, _ := s["client_tags"].([]any)
	for _, tag := range tags {
		config.ClientTags = append(config.ClientTags, fmt.Sprint(tag))
	}
	return trino.NewConnector(config)
}

// Ping checks that Trino answers.
func (c *Trino) Ping(ctx context.Context) error { return c.ping(ctx, connectTimeout) }

func (c *Trino) ping(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_, err := c.Query(ctx, "select 1")
	return err
}

// Close ends the connections.
func (c *Trino) Close() error { return c.db.Close() }

// Query runs any statement, and holds all of its rows. The error is a *StatementError where Trino refused it, and wraps
// the context's where that ended, which also cancels the statement.
func (c *Trino) Query(ctx context.Context, statement string) ([][]any, error) {
	all, err := c.query(ctx, statement)
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	return all, nil
}

func (c *Trino) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("no answer from Trino at %s: %w", c.address, ctx.Err())
	}
	if refusal, ok := errors.AsType[*trino.ErrTrino](err); ok {
		return &StatementError{refusal.ErrorType, refusal.ErrorName, c.target.Redact(refusal.Message)}
	}
	message := c.target.Redact(err.Error())
	if strings.Contains(message, "CERTIFICATE_VERIFY_FAILED") {
		message += "; set the target's `cert` to the file of the authority's certificate"
	}
	return fmt.Errorf("cannot use Trino at %s: %s", c.address, message)
}

func (c *Trino) query(ctx context.Context, statement string) ([][]any, error) {
	rows, err := c.db.QueryContext(ctx, statement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var all [][]any
	for rows.Next() {
		row, cells := make([]any, len(names)), make([]any, len(names))
		for i := range row {
			cells[i] = &row[i]
		}
		if err := rows.Scan(cells...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Identifier quotes a name for either engine.
func Identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Literal quotes a text for either engine.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
