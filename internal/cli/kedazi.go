package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kebiao/internal/agenda"
	"kebiao/internal/atomicfile"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/kedazi"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// acceptKedazi lets --to of export name the files of 课搭子, which only the store can write.
func (o *exportOptions) acceptKedazi(flags flagSet) {
	to := flags.command.Flags().Lookup("to")
	others := to.Value
	to.Usage += ", " + format.Format
	to.Value = parser(eachOf(func(name string) error {
		if strings.EqualFold(name, format.Format) || name == "课搭子" {
			o.kedazi = true
			return nil
		}
		return others.Set(name)
	}))
}

// wantsKedazi reports whether the format is named, or else implied by -o courses.json.
func (o *exportOptions) wantsKedazi() bool {
	name := filepath.Base(string(o.output))
	return o.kedazi || len(o.formats) == 0 && (name == format.CoursesName || name == format.EventsName)
}

func exportKedazi(c *console, opts exportOptions) error {
	if len(opts.formats) > 0 || opts.open || opts.json && opts.output == standardStream {
		return usageError{message.KedaziAlone.With()}
	}
	return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
		files, err := s.ExportKedazi(ctx, opts.term)
		if err != nil {
			return err
		}
		if opts.output.isSingle() {
			// One file is the timetable, unless it is called as the events are.
			wantsEvents := filepath.Base(string(opts.output)) == format.EventsName || opts.output == standardStream && len(files) == 1
			if files = slices.DeleteFunc(files, func(f kedazi.File) bool { return (f.Name == format.EventsName) != wantsEvents }); len(files) == 0 {
				return message.NothingSaved.With()
			}
		}
		lossy := false
		for _, f := range files {
			for _, loss := range f.Losses {
				c.say(message.About.With(f.Name, loss))
				lossy = true
			}
		}
		if opts.output == standardStream {
			_, err = c.stdout.Write(files[0].Data)
		} else {
			err = c.writeKedazi(opts, files, schedule.DateOf(s.Now()))
		}
		if err == nil && lossy && opts.strict {
			c.say(message.StrictFailed)
			return reportedError{errUnsure}
		}
		return err
	})
}

// writeKedazi replaces the files, having copied each to the folder backups as 课搭子 itself does.
func (c *console) writeKedazi(opts exportOptions, files []kedazi.File, today schedule.Date) error {
	var writes []atomicfile.File
	var paths, backups message.List
	summary := []exportedFile{}
	for _, f := range files {
		path := filepath.Join(string(opts.output), f.Name)
		if opts.output.isSingle() {
			path = string(opts.output)
		}
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !bytes.Equal(old, f.Data) {
			backup := backupPath(path, today)
			writes, backups = append(writes, atomicfile.File{Path: backup, Data: old}), append(backups, backup)
		}
		writes, paths = append(writes, atomicfile.File{Path: path, Data: f.Data}), append(paths, path)
		summary = append(summary, exportedFile{Format: format.Format, Path: path})
	}
	if err := atomicfile.Write(writes...); err != nil {
		return err
	}
	if backups != nil {
		c.say(message.KedaziBackedUp.With(backups))
	}
	if c.say(message.Wrote.With(paths)); opts.json {
		return c.printJSON(summary)
	}
	return nil
}

func backupPath(path string, today schedule.Date) string {
	stem := filepath.Join(filepath.Dir(path), "backups", strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"-"+today.String())
	backup := stem + filepath.Ext(path)
	for n := 2; exists(backup); n++ {
		backup = fmt.Sprintf("%s-%d%s", stem, n, filepath.Ext(path))
	}
	return backup
}
