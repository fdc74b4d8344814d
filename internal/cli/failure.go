package cli

import (
	"errors"
	"io/fs"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/assets"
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
		return f
	}
	if app, ok := errors.AsType[*pipeline.FormatError](err); ok {
		if f := explain(app.Err); f.hint != nil {
			return f
		}
		return failure{"app-file", message.WithDetail.With(message.CauseAppFile.With(app.Format), reasonOf(app.Err)), message.HintAppFile}
	}
	if f, ok := explainEngine(err); ok {
		return f
	}
	if phrase, ok := errors.AsType[*message.Phrase](err); ok {
		return failure{code: "usage", cause: phrase}
	}
	pathErr, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath && pathErr.Op == "write" {
		var reason message.Localized = verbatim(pathErr.Err.Error())
		if errors.Is(pathErr, fs.ErrPermission) {
			reason = message.CauseDenied
		}
		return failure{"write", message.CauseWrite.With(pathErr.Path, reason), message.HintWrite}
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
