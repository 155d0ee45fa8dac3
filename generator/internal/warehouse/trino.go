package warehouse

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // The client loads the profile's time zone.

	"github.com/trinodb/trino-go-client/trino"
)

const (
	connectTimeout  = 30 * time.Second
	requestAttempts = 3
)

// Trino is a pool of connections, which may be used side by side.
type Trino struct {
	target  *Target
	address string
	db      *sql.DB
}

// StatementError is Trino's own answer that a statement failed, as opposed to a failure to ask it.
type StatementError struct {
	// Type is USER_ERROR, INTERNAL_ERROR, INSUFFICIENT_RESOURCES or EXTERNAL. Name is such as TYPE_MISMATCH.
	Type, Name, Message string
}

func (e *StatementError) Error() string { return e.Name + ": " + e.Message }

// Connect reaches the target's Trino, and checks that it answers.
func (t *Target) Connect(ctx context.Context) (*Trino, error) {
	if t.Adapter != TrinoAdapter {
		return nil, fmt.Errorf("the target %q is %s, not Trino; choose another with --target", t.Name, t.Adapter)
	}
	address := net.JoinHostPort(t.settings.text("host"), t.settings.text("port"))
	connector, err := t.connector(address)
	if err != nil {
		return nil, fmt.Errorf("the target %q: %s", t.Name, t.Redact(err.Error()))
	}
	connection := &Trino{target: t, address: address, db: sql.OpenDB(connector)}
	if err := connection.Ping(ctx); err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	return connection, nil
}

func (t *Target) connector(address string) (*trino.Connector, error) {
	s := t.settings
	if s.text("host") == "" || s.text("port") == "" {
		return nil, errors.New("it needs a host and a port")
	}
	server := url.URL{Scheme: "https", Host: address, User: url.User(s.text("user"))}
	headers := s.texts("http_headers")
	config := &trino.Config{
		Source: "ekos-gen", Catalog: t.Catalog, Schema: t.Schema, TimeZone: s.text("timezone"),
		SessionProperties: s.texts("session_properties"), Roles: s.texts("roles"), RequestRetryMaxAttempts: new(requestAttempts),
	}
	tags, _ := s["client_tags"].([]any)
	for _, tag := range tags {
		config.ClientTags = append(config.ClientTags, fmt.Sprint(tag))
	}
	var security trino.Config
	switch method := cmp.Or(s.text("method"), "none"); method {
	case "none":
		server.Scheme = cmp.Or(s.text("http_scheme"), "http")
	case "ldap", "password":
		server.User = url.UserPassword(s.text("user"), s.text("password"))
		headers["X-Trino-User"] = cmp.Or(s.text("impersonation_user"), s.text("user"))
	case "jwt":
		config.AccessToken = s.text("jwt_token")
	default:
		return nil, fmt.Errorf("ekos-gen cannot sign in by the method %q; add a target with none, ldap or jwt", method)
	}
	switch cert := s.text("cert"); strings.ToLower(cert) {
	case "", "true":
	case "false":
		security.SSLVerification = trino.SSLVerificationNone
	default:
		if security.SSLCertPath = cert; !filepath.IsAbs(cert) {
			security.SSLCertPath = filepath.Join(t.ProjectDir, cert)
		}
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	var err error
	if transport.TLSClientConfig, err = security.TLSConfig(); err != nil {
		return nil, err
	}
	config.ServerURI, config.HTTPClient = server.String(), &http.Client{Transport: withHeaders{transport, server.Hostname(), headers}}
	if _, err := url.Parse(config.ServerURI); err != nil {
		return nil, fmt.Errorf("%q is not a host and port", address) // The library's message would hold the password.
	}
	return trino.NewConnector(config)
}

// withHeaders adds headers to the coordinator's requests, and not to those for results in an object store.
type withHeaders struct {
	next    http.RoundTripper
	host    string
	headers map[string]string
}

func (w withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Hostname() == w.host {
		request = request.Clone(request.Context())
		for name, value := range w.headers {
			request.Header.Set(name, value)
		}
	}
	return w.next.RoundTrip(request)
}

// Ping checks that Trino answers.
func (c *Trino) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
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
	if strings.Contains(message, "x509:") {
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
