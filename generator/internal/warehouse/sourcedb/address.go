package sourcedb

import (
	"errors"
	"net/url"
	"os"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Address says how to reach a database. It may hold a password, and so has no way to be printed.
type Address struct {
	Dialect ir.Dialect
	url     *url.URL
}

var schemes = map[string]ir.Dialect{"postgresql": ir.PostgreSQL, "postgres": ir.PostgreSQL, "mysql": ir.MySQL, "mariadb": ir.MySQL}

// errAddress quotes nothing, since any part of a faulty address may be a password.
var errAddress = errors.New("the address is not of the form postgresql://user@host:port/database or mysql://user@host:port/database; " +
	"in a user's name or a password, write @ as %40, / as %2F, ? as %3F, # as %23 and % as %25")

// ParseAddress reads a URL, which may start with jdbc:.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "jdbc:")
	parsed, err := url.Parse(text)
	// Where a password ends the host early, its parts would be taken for a port and a database.
	if err != nil || schemes[parsed.Scheme] == "" || parsed.Opaque != "" || strings.Contains(text, "#") || strings.Contains(parsed.EscapedPath()+parsed.RawQuery, "@") {
		return Address{}, errAddress
	}
	if _, err := url.ParseQuery(parsed.RawQuery); err != nil {
		return Address{}, errAddress
	}
	return Address{schemes[parsed.Scheme], parsed}, nil
}

// withoutPassword takes the passwords that a driver may have been given out of its error.
func (a Address) withoutPassword(err error) error {
	if err == nil {
		return nil
	}
	message, options := err.Error(), a.url.Query()
	inURL, _ := a.url.User.Password()
	for _, password := range []string{inURL, options.Get("password"), options.Get("sslpassword"), os.Getenv("PGPASSWORD"), os.Getenv("MYSQL_PWD")} {
		if password != "" {
			message = strings.ReplaceAll(message, password, "*****")
		}
	}
	return errors.New(message)
}
