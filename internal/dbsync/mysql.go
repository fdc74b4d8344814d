package dbsync

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net"
	"os"
	"strings"

	"github.com/go-sql-driver/mysql"

	"kebiao/internal/message"
)

func mySQL() *dialect {
	return &dialect{
		connect: connectMySQL,
		lock:    "SELECT GET_LOCK('kebiao sync', 60)",
		columns: "SELECT column_name FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = ?",
		unsafeTable: "SELECT COUNT(*) FROM information_schema.tables t JOIN information_schema.engines e ON e.engine = t.engine " +
			"WHERE t.table_schema = DATABASE() AND t.table_name = ? AND e.transactions <> 'YES'",
		idType:       "VARCHAR(255)",
		textType:     "MEDIUMTEXT",
		tableOptions: " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin",
		parameter:    func(int) string { return "?" },
	}
}

func connectMySQL(ctx context.Context, a Address) (*sql.DB, error) {
	const noSuchDatabase = 1049
	config, err := mySQLConfig(a)
	if err != nil {
		return nil, err
	}
	open := func(database string) (*sql.DB, error) {
		config.DBName = database
		connector, err := mysql.NewConnector(config)
		if err != nil {
			return nil, err
		}
		return reached(ctx, sql.OpenDB(connector))
	}
	db, err := open(a.database)
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); !ok || refusal.Number != noSuchDatabase {
		return db, err
	}
	create := "CREATE DATABASE `" + strings.ReplaceAll(a.database, "`", "``") + "` CHARACTER SET utf8mb4"
	return createAndOpen(ctx, open, "", create, a.database)
}

func mySQLConfig(a Address) (*mysql.Config, error) {
	config := mysql.NewConfig()
	password, _ := a.url.User.Password()
	config.User, config.Passwd = a.url.User.Username(), cmp.Or(password, os.Getenv("MYSQL_PWD"))
	config.Net, config.Addr = "tcp", net.JoinHostPort(cmp.Or(a.url.Hostname(), "localhost"), cmp.Or(a.url.Port(), "3306"))
	config.Timeout, config.TLSConfig, config.Logger = connectTimeout, "preferred", &mysql.NopLogger{}
	// A lax server would cut a value short and say nothing.
	config.Params = map[string]string{"sql_mode": "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'"}
	for name, values := range a.url.Query() {
		switch name {
		case "tls":
			config.TLSConfig = values[0]
		case "socket":
			config.Net, config.Addr = "unix", values[0]
		default:
			return nil, message.SQLBadOption.With()
		}
	}
	return config, nil
}
