package cli

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/atomicfile"
	"kebiao/internal/desktop"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/normalize"
)

// A failure is an error as a person is told it.
type failure struct {
	// code is a stable name for scripts.
	code        string
	cause, hint message.Localized
}

// A fileError is an error about a file that the user named.
type fileError struct {
	name message.Localized
	error
}

func (e fileError) Unwrap() error { return e.error }

// A formatError is the failure of one format among others.
type formatError struct{ output pipeline.Output }

func (e *formatError) Error() string { return wordFormatFailure(e.output).In(message.English) }

// texts returns the cause, and the hint if there is one.
func (f failure) texts() []message.Localized {
	if f.hint == nil {
		return []message.Localized{f.cause}
	}
	return []message.Localized{f.cause, f.hint}
}

// verbatim is text that is the same in every language.
type verbatim string

func (v verbatim) In(message.Language) string { return string(v) }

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
		{ingest.ErrDamaged, "damaged", message.CauseDamaged, message.HintAgain},
		{errors.ErrUnsupported, "unsupported", message.CauseUnsupported, message.HintUnsupported},
		{normalize.ErrNoTimetable, "no-timetable", message.CauseNoTimetable, message.HintNoTimetable},
		{normalize.ErrNoLessons, "no-lessons", message.CauseNoLessons, message.HintNoLessons},
		{normalize.ErrOnlyBells, "only-bells", message.CauseOnlyBells, message.HintOnlyBells},
		{normalize.ErrNoBells, "no-bells", message.CauseNoBells, message.HintNoBells},
		{assets.ErrNoFont, "no-font", message.CauseNoFont, message.HintNoFont},
		{fs.ErrNotExist, "missing", message.CauseMissing, message.HintMissing},
		{fs.ErrPermission, "denied", message.CauseDenied, message.HintDenied},
	}
}

func explain(err error) failure {
	if file, ok := errors.AsType[fileError](err); ok {
		f := explain(file.error)
		f.cause = message.About.With(file.name, f.cause)
		// A portal answers with its page for logging in.
		if errors.Is(err, normalize.ErrNoTimetable) && pipeline.IsAddress(file.name.In(message.English)) {
			f.hint = message.HintNotFetched
		}
		return f
	}
	if format, ok := errors.AsType[*formatError](err); ok {
		f := explainFormat(format.output.Err)
		f.cause = wordFormatFailure(format.output)
		return f
	}
	if errors.Is(err, errInterrupted) {
		return failure{code: "interrupted", cause: message.Interrupted}
	}
	if unopened, ok := errors.AsType[*desktop.Error](err); ok {
		return failure{"open", message.WithDetail.With(message.CauseNotOpened.With(unopened.Path), unopened.Err.Error()), message.HintNotOpened}
	}
	if download, ok := errors.AsType[*pipeline.DownloadError](err); ok {
		return failure{"download", message.WithDetail.With(message.CauseNotFetched, reasonOf(download.Err)), message.HintNotFetched}
	}
	if app, ok := errors.AsType[*pipeline.FormatError](err); ok {
		if f := explain(app.Err); f.hint != nil {
			return f
		}
		return failure{"app-file", message.WithDetail.With(message.CauseAppFile.With(app.Format), reasonOf(app.Err)), message.HintAppFile}
	}
	if f, ok := explainPicture(err); ok {
		return f
	}
	if f, ok := explainEngine(err); ok {
		return f
	}
	if phrase, ok := errors.AsType[*message.Phrase](err); ok {
		return failure{code: "usage", cause: phrase}
	}
	pathErr, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath && pathErr.Op == "write" {
		return explainWrite(pathErr)
	}
	for _, known := range causes() {
		if !errors.Is(err, known.err) {
			continue
		}
		f := failure{known.code, known.text, known.hint}
		if detail := detailOf(err, known.err); detail != "" && !hasPath {
			f.cause = message.WithDetail.With(known.text, detail)
		}
		return f
	}
	if hasPath {
		err = pathErr.Err
	}
	return failure{code: "other", cause: message.WithDetail.With(message.CauseOther, err.Error())}
}

// explainUnnamed leaves out the name of the file.
func explainUnnamed(err error) failure {
	if file, ok := errors.AsType[fileError](err); ok {
		err = file.error
	}
	return explain(err)
}

func explainWrite(err *fs.PathError) failure {
	f := failure{"write", verbatim(err.Err.Error()), message.HintWrite}
	switch atomicfile.CauseOf(err) {
	case atomicfile.DiskFull:
		f = failure{"disk-full", message.CauseDiskFull, message.HintDiskFull}
	case atomicfile.NotWritable:
		f = failure{"read-only", message.CauseNotWritable, message.HintNotWritable}
	case atomicfile.InUse:
		f = failure{"in-use", message.CauseInUse, message.HintInUse}
	}
	if errors.Is(err, syscall.ENOTDIR) {
		f.cause, f.hint = message.CauseNotFolder, message.HintNotFolder
	}
	f.cause = message.CauseWrite.With(err.Path, f.cause)
	return f
}

// explainFormat is explain for the failure of a writer, whose own words are the best there are.
func explainFormat(err error) failure {
	if f := explain(err); f.hint != nil {
		return f
	}
	return failure{code: "format", cause: reasonOf(err)}
}

func reasonOf(err error) message.Localized {
	if phrase, ok := errors.AsType[*message.Phrase](err); ok {
		return phrase
	}
	return verbatim(err.Error())
}

// detailOf returns what err says beyond its cause, such as the name of a missing part.
func detailOf(err, cause error) string {
	before, after, _ := strings.Cut(err.Error(), cause.Error())
	return strings.Trim(strings.TrimSuffix(before, ": ")+after, ": ")
}
