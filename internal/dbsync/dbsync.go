// Package dbsync copies a term into the tables courses, schedules and
// time_layouts of a PostgreSQL, MySQL or MariaDB database.
package dbsync

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Result counts the rows that the term has in each table.
type Result struct {
	Courses     int `json:"courses"`
	Schedules   int `json:"schedules"`
	TimeLayouts int `json:"time_layouts"`
}

// Sync replaces the rows of a settled schedule's term in one transaction, and leaves other terms' rows alone.
// Only an event that now goes with this term loses the row that it had under one of the neighbours.
func Sync(ctx context.Context, a Address, s *schedule.Schedule, neighbours ...string) (Result, error) {
	dated, err := schedules(s)
	if err != nil {
		return Result{}, err
	}
	tables := []table{courses(s), dated, timeLayouts(s)}
	if err := write(ctx, a, s.Term.ID, neighbours, tables); err != nil {
		if _, worded := errors.AsType[*message.Phrase](err); !worded {
			err = message.SQLFailed.With(a.String(), strings.Join(strings.Fields(err.Error()), " "))
		}
		return Result{}, cmp.Or(ctx.Err(), err)
	}
	return Result{len(tables[0].rows), len(tables[1].rows), len(tables[2].rows)}, nil
}

// reached returns db once its server has answered.
func reached(ctx context.Context, db *sql.DB) (*sql.DB, error) {
	// The drivers' own limits may cover only the dial, and another kind of server may never greet.
	ctx, cancel := context.WithTimeout(ctx, 2*connectTimeout)
	defer cancel()
	if err := db.PingContext(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// createAndOpen creates a database while connected to another, which every server has.
func createAndOpen(ctx context.Context, open func(string) (*sql.DB, error), other, create, database string) (*sql.DB, error) {
	server, createErr := open(other)
	if createErr == nil {
		_, createErr = server.ExecContext(ctx, create)
		server.Close()
	}
	// Creating also fails if another sync has just done it.
	db, err := open(database)
	if err != nil && createErr != nil {
		return nil, message.SQLNotCreated.With(database, createErr.Error())
	}
	return db, err
}

// A session is one connection, so that the lock covers all that is done.
type session struct {
	*sql.Conn
	*dialect
}

func write(ctx context.Context, a Address, term string, neighbours []string, tables []table) error {
	db, err := a.dialect.connect(ctx, a)
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var locked bool
	if err := conn.QueryRowContext(ctx, a.dialect.lock).Scan(&locked); err != nil || !locked {
		return cmp.Or(err, error(message.SQLBusy.With()))
	}
	s := session{conn, a.dialect}
	// MySQL commits at every CREATE TABLE, so those come before the transaction.
	if err := s.prepare(ctx, tables); err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, t := range tables {
		if err := s.replace(ctx, tx, t, term, neighbours); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return tx.Commit()
}

// prepare creates the missing tables, once it is sure that those present are kebiao's.
func (s session) prepare(ctx context.Context, tables []table) error {
	var missing []table
	for _, t := range tables {
		present, err := s.columnsOf(ctx, t.name)
		if err != nil {
			return err
		}
		if len(present) == 0 {
			missing = append(missing, t)
		} else if err := s.check(ctx, t, present); err != nil {
			return err
		}
	}
	for _, t := range missing {
		var columns []string
		for _, c := range t.columns {
			columns = append(columns, c.name+" "+cmp.Or(map[string]string{id: s.idType, text: s.textType}[c.kind], c.kind))
		}
		statement := fmt.Sprintf("CREATE TABLE %s (%s, PRIMARY KEY (term_id, id))%s", t.name, strings.Join(columns, ", "), s.tableOptions)
		if _, err := s.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (s session) columnsOf(ctx context.Context, table string) (names []string, err error) {
	rows, err := s.QueryContext(ctx, s.columns, table)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}

func (s session) check(ctx context.Context, t table, present []string) error {
	for _, c := range t.columns {
		if !slices.Contains(present, c.name) {
			return message.SQLForeignTable.With(t.name, c.name)
		}
	}
	if s.unsafeTable == "" {
		return nil
	}
	var unsafe int
	if err := s.QueryRowContext(ctx, s.unsafeTable, t.name).Scan(&unsafe); err != nil || unsafe == 0 {
		return err
	}
	return message.SQLNoTransactions.With(t.name)
}

func (d *dialect) replace(ctx context.Context, tx *sql.Tx, t table, term string, neighbours []string) error {
	// A statement for each row would cost a round trip each.
	const rowsAtOnce = 200
	if _, err := tx.ExecContext(ctx, "DELETE FROM "+t.name+" WHERE term_id = "+d.parameter(1), term); err != nil {
		return err
	}
	for _, neighbour := range neighbours {
		for _, key := range t.movable {
			if _, err := tx.ExecContext(ctx, "DELETE FROM "+t.name+" WHERE term_id = "+d.parameter(1)+" AND id = "+d.parameter(2), neighbour, key); err != nil {
				return err
			}
		}
	}
	var names []string
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	for rows := range slices.Chunk(t.rows, rowsAtOnce) {
		var tuples []string
		var values []any
		for _, row := range rows {
			marks := make([]string, len(row))
			for i := range row {
				marks[i] = d.parameter(len(values) + i + 1)
			}
			tuples, values = append(tuples, "("+strings.Join(marks, ", ")+")"), append(values, row...)
		}
		statement := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", t.name, strings.Join(names, ", "), strings.Join(tuples, ", "))
		if _, err := tx.ExecContext(ctx, statement, values...); err != nil {
			return err
		}
	}
	return nil
}
