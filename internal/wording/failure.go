// Package wording puts errors and review items into words, for every front end.
package wording

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"kebiao/ingest"
	"kebiao/internal/agenda"
	"kebiao/internal/assets"
	"kebiao/internal/atomicfile"
	"kebiao/internal/desktop"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/store"
	"kebiao/normalize"
)

// A Failure is an error as a person is told it.
type Failure struct {
	// Code is a stable name for scripts.
	Code string
	// Hint may be nil.
	Cause, Hint message.Localized
}

// Texts returns the cause, and the hint if there is one.
func (f Failure) Texts() []message.Localized {
	if f.Hint == nil {
		return []message.Localized{f.Cause}
	}
	return []message.Localized{f.Cause, f.Hint}
}

// Verbatim is text that is the same in every language.
type Verbatim string

// In implements [message.Localized].
func (v Verbatim) In(message.Language) string { return string(v) }

type cause struct {
	err        error
	code       string
	text, hint message.Text
}

func causes() []cause {
	return []cause{
		{pipeline.ErrInternal, "internal", message.CauseInternal, message.HintInternal},
		{pipeline.ErrFolder, "folder", message.CauseFolder, message.HintFolder},
		{pipeline.ErrNoFiles, "no-files", message.CauseNoFiles, message.HintNoFiles},
		{pipeline.ErrNoTeachers, "no-teachers", message.CauseNoTeachers, message.HintNoTeachers},
		{pipeline.ErrDataFile, "data-file", message.CauseDataFile, message.HintDataFile},
		{ingest.ErrEmpty, "empty", message.CauseEmpty, message.HintAgain},
		{ingest.ErrEncrypted, "encrypted", message.CauseEncrypted, message.HintEncrypted},
		{ingest.ErrPicture, "picture", message.CausePicture, message.HintPicture},
		{ingest.ErrTooLarge, "too-large", message.CauseTooLarge, message.HintTooLarge},
		{ingest.ErrMissingPart, "missing-part", message.CauseMissingPart, message.HintMissingPart},
		{ingest.ErrOverprinted, "overprinted", message.CauseOverprinted, message.HintOverprinted},
		{ingest.ErrDamaged, "damaged", message.CauseDamaged, message.HintAgain},
		{errors.ErrUnsupported, "unsupported", message.CauseUnsupported, message.HintUnsupported},
		{normalize.ErrNoTimetable, "no-timetable", message.CauseNoTimetable, message.HintNoTimetable},
		{normalize.ErrNoLessons, "no-lessons", message.CauseNoLessons, message.HintNoLessons},
		{normalize.ErrDateOrder, "date-order", message.CauseDateOrder, message.HintDateOrder},
		{normalize.ErrOnlyBells, "only-bells", message.CauseOnlyBells, message.HintOnlyBells},
		{normalize.ErrNoDates, "no-dates", message.CauseNoDates, message.HintNoDates},
		{normalize.ErrNoBells, "no-bells", message.CauseNoBells, message.HintNoBells},
		{assets.ErrNoFont, "no-font", message.CauseNoFont, message.HintNoFont},
		{fs.ErrNotExist, "missing", message.CauseMissing, message.HintMissing},
		{fs.ErrPermission, "denied", message.CauseDenied, message.HintDenied},
	}
}

// Explain says why something failed, and what to do about it.
func Explain(err error) Failure {
	if unopened, ok := errors.AsType[*desktop.Error](err); ok {
		return Failure{"open", detailed{message.CauseNotOpened.With(unopened.Path), unopened.Err.Error()}, message.HintNotOpened}
	}
	if download, ok := errors.AsType[*pipeline.DownloadError](err); ok {
		return Failure{"download", withReason(message.CauseNotFetched, download.Err), message.HintNotFetched}
	}
	if app, ok := errors.AsType[*pipeline.FormatError](err); ok {
		if f := Explain(app.Err); f.Hint != nil {
			return f
		}
		return Failure{"app-file", withReason(message.CauseAppFile.With(app.Format), app.Err), message.HintAppFile}
	}
	if f, ok := explainPicture(err); ok {
		return f
	}
	if f, ok := explainEngine(err); ok {
		return f
	}
	if step, ok := errors.AsType[*agenda.StepError](err); ok {
		return Failure{Code: "invalid", Cause: step}
	}
	if fault, ok := errors.AsType[*entity.Fault](err); ok {
		return Failure{Code: "invalid", Cause: fault}
	}
	if database, ok := errors.AsType[*store.Error](err); ok {
		return Failure{Code: "database", Cause: database}
	}
	if phrase, ok := errors.AsType[*message.Phrase](err); ok {
		return Failure{Code: "usage", Cause: phrase}
	}
	pathErr, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath && pathErr.Op == "write" {
		return explainWrite(pathErr)
	}
	for _, known := range causes() {
		if !errors.Is(err, known.err) {
			continue
		}
		f := Failure{known.code, known.text, known.hint}
		switch detail := DetailOf(err, known.err); {
		case detail == "" || hasPath:
		case errors.Is(known.err, ingest.ErrMissingPart):
			// These are the names of files.
			f.Cause = message.WithDetail.With(known.text, detail)
		default:
			f.Cause = detailed{known.text, detail}
		}
		return f
	}
	if hasPath {
		err = pathErr.Err
	}
	return Failure{Code: "other", Cause: detailed{message.CauseOther, err.Error()}}
}

func explainWrite(err *fs.PathError) Failure {
	f := Failure{"write", Verbatim(err.Err.Error()), message.HintWrite}
	switch atomicfile.CauseOf(err) {
	case atomicfile.DiskFull:
		f = Failure{"disk-full", message.CauseDiskFull, message.HintDiskFull}
	case atomicfile.NotWritable:
		f = Failure{"read-only", message.CauseNotWritable, message.HintNotWritable}
	case atomicfile.InUse:
		f = Failure{"in-use", message.CauseInUse, message.HintInUse}
	}
	if errors.Is(err, syscall.ENOTDIR) {
		f.Cause, f.Hint = message.CauseNotFolder, message.HintNotFolder
	}
	f.Cause = message.CauseWrite.With(err.Path, f.Cause)
	return f
}

// ReasonOf returns the error's own words.
func ReasonOf(err error) message.Localized {
	if phrase, ok := errors.AsType[*message.Phrase](err); ok {
		return phrase
	}
	return Verbatim(err.Error())
}

// DetailOf returns what err says beyond its cause, such as the name of a missing part.
func DetailOf(err, cause error) string {
	before, after, _ := strings.Cut(err.Error(), cause.Error())
	return strings.Trim(strings.TrimSuffix(before, ": ")+after, ": ")
}
