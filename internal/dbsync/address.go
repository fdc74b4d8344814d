package dbsync

import (
	"cmp"
	"net/url"
	"strings"

	"kebiao/internal/message"
)

// DefaultDatabase is used unless the URL names another.
const DefaultDatabase = "schedule_management"

// An Address is a server and a database on it.
type Address struct {
	url      url.URL
	database string
	dialect  *dialect
}

// ParseAddress reads a postgres:// or mysql:// URL. Its errors never quote the text, which may hold a password.
func ParseAddress(text string) (Address, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	// An unescaped / ? or # in the password moves the rest of it into another part.
	if err != nil || u.Opaque != "" || u.Fragment != "" || strings.Contains(u.Path, "@") || u.User == nil && u.Host != "" && strings.Contains(u.RawQuery, "@") {
		return Address{}, message.SQLBadURL.With()
	}
	a := Address{url: *u, database: cmp.Or(strings.Trim(u.Path, "/"), u.Query().Get("dbname"), DefaultDatabase)}
	switch u.Scheme {
	case "postgres", "postgresql":
		a.dialect = postgres()
	case "mysql", "mariadb":
		a.dialect = mySQL()
	default:
		return Address{}, message.SQLBadURL.With()
	}
	return a, nil
}

// String leaves out the password and the options.
func (a Address) String() string {
	user := ""
	if name := a.url.User.Username(); name != "" {
		user = name + "@"
	}
	return a.url.Scheme + "://" + user + a.url.Host + "/" + a.database
}
