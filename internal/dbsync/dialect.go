package dbsync

import (
	"context"
	"database/sql"
	"time"
)

const connectTimeout = 10 * time.Second

// A dialect is what differs between the servers.
type dialect struct {
	// connect opens the address's database, which it creates if need be.
	connect func(context.Context, Address) (*sql.DB, error)
	// lock waits for other syncs and answers true. The lock ends with the connection.
	lock string
	// columns lists the columns of the table that is its parameter.
	columns string
	// unsafeTable counts the tables of that name that cannot roll back. It is empty where all can.
	unsafeTable string
	// idType is text that can be part of a key.
	idType, textType, tableOptions string
	// parameter writes the nth placeholder, counted from 1.
	parameter func(n int) string
}
