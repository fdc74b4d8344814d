package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"kebiao/internal/agenda"
	"kebiao/internal/atomicfile"
	"kebiao/internal/ledger"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/store"
)

func (c *console) readLedgerFile(path string) (*ledger.File, error) {
	if path == standardStream {
		return ledger.ReadFile(c.stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, message.LedgerNotLedger.With()
	}
	return ledger.ReadFile(file)
}

func (l *ledgerCommand) importFile(args []string) error {
	file, err := l.readLedgerFile(args[0])
	if err != nil {
		return fileError{inputName(args[0]), err}
	}
	return l.withService(l.store, func(ctx context.Context, s *agenda.Service) error {
		outcome, err := ledger.Apply(ctx, s.Store, store.Request{Action: "ledger import", Now: s.Now(), DryRun: l.dryRun}, l.language, ledger.Change{File: file})
		if err != nil {
			return err
		}
		counts := outcome.Result.Imported
		line := message.LedgerImported.With(counts.NewAccounts, counts.NewEntries, counts.KnownEntries)
		if l.dryRun {
			line = message.WouldBe.With(line)
		}
		if !l.json {
			fmt.Fprintln(l.stdout, l.word(line))
		}
		return l.showReceipt(outcome.Result)
	})
}

func (l *ledgerCommand) exportFile(args []string) error {
	path, format := args[0], strings.ToLower(filepath.Ext(args[0]))
	if path != standardStream && format != ".json" && format != ".xlsx" {
		return usageError{message.LedgerWhichFormat.With(path)}
	}
	return l.read(func(book *ledger.Ledger, s *agenda.Service) (err error) {
		if path == standardStream {
			return book.WriteJSON(l.stdout)
		}
		var data bytes.Buffer
		if pipeline.SameFile(path, s.Store.Path()) || format == ".json" && !l.mayReplace(path, book) {
			return message.LedgerWouldLose.With(path)
		}
		if format == ".json" {
			err = book.WriteJSON(&data)
		} else {
			err = book.WriteExcel(&data, s.Now())
		}
		if err != nil {
			return err
		}
		if err := atomicfile.Write(atomicfile.File{Path: path, Data: data.Bytes()}); err != nil {
			return err
		}
		l.say(message.Wrote.With(path))
		return nil
	})
}

// mayReplace is false for a file that holds anything which the ledger lacks, since it may be the only copy.
func (c *console) mayReplace(path string, book *ledger.Ledger) bool {
	old, err := c.readLedgerFile(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && book.Holds(old)
}

func (l *ledgerCommand) backup([]string) error {
	return l.withService(l.store, func(ctx context.Context, s *agenda.Service) error {
		made, err := s.Store.Rotate(ctx, s.Now())
		if err != nil {
			return err
		} else if l.json {
			return l.printJSON(made)
		}
		fmt.Fprintln(l.stdout, l.word(message.BackupMade.With(made.Path)))
		return nil
	})
}

// restore does not open the database first, which may be damaged.
func (l *ledgerCommand) restore(args []string) error {
	database, err := l.store.path(l.console)
	if err != nil {
		return err
	}
	kept, err := store.Snapshots(database)
	if err != nil {
		return err
	} else if len(args) == 0 {
		return l.showBackups(kept)
	}
	backup := args[0]
	if n, err := parseInt(backup); err == nil && (n < 1 || n > len(kept)) {
		return message.BackupUnknown.With(n, len(kept))
	} else if err == nil {
		backup = kept[n-1].Path
	}
	for _, snapshot := range kept {
		if filepath.Base(snapshot.Path) == backup && !exists(backup) {
			backup = snapshot.Path
		}
	}
	restored, err := store.Restore(context.Background(), database, backup, l.now)
	if restored.Replaced != "" {
		defer l.say(message.BackupReplaced.With(restored.Replaced))
	}
	if err != nil {
		return err
	} else if l.json {
		return l.printJSON(restored)
	}
	fmt.Fprintln(l.stdout, l.word(message.BackupRestored.With(backup)))
	return nil
}

func (l *ledgerCommand) showBackups(kept []store.Snapshot) error {
	if l.json {
		return l.printJSON(kept)
	} else if len(kept) == 0 {
		l.say(message.BackupNone)
		return nil
	}
	var lines [][]string
	for i, snapshot := range kept {
		lines = append(lines, []string{strconv.Itoa(i + 1), snapshot.Made.Format("2006-01-02 15:04"), snapshot.Path})
	}
	l.printColumns(lines)
	l.say(message.BackupChoose)
	return nil
}

// pointToLedger follows a failed import of the third of 课搭子's files, which is no timetable.
func (c *console) pointToLedger(paths []string) {
	for _, path := range paths {
		if filepath.Base(path) == "ledger.json" {
			c.say(message.LedgerHasOwnImport.With(path))
		}
	}
}
