package dbsync

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"kebiao/internal/message"
)

func postgres() *dialect {
	return &dialect{
		connect:   connectPostgres,
		lock:      "SELECT true FROM pg_advisory_lock(hashtext('kebiao sync'))",
		columns:   "SELECT column_name FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = $1",
		idType:    "TEXT",
		textType:  "TEXT",
		parameter: func(n int) string { return "$" + strconv.Itoa(n) },
	}
}

func connectPostgres(ctx context.Context, a Address) (*sql.DB, error) {
	const noSuchDatabase = "3D000"
	config, err := pgx.ParseConfig(a.url.String())
	if err != nil {
		// The library's error quotes the URL.
		return nil, message.SQLBadOption.With()
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	// A server set up on Chinese Windows may expect GBK.
	config.RuntimeParams["client_encoding"] = "UTF8"
	open := func(database string) (*sql.DB, error) {
		config.Database = database
		return reached(ctx, stdlib.OpenDB(*config))
	}
	db, err := open(a.database)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != noSuchDatabase {
		return db, err
	}
	create := "CREATE DATABASE " + pgx.Identifier{a.database}.Sanitize() + " ENCODING 'UTF8' TEMPLATE template0"
	return createAndOpen(ctx, open, "postgres", create, a.database)
}
