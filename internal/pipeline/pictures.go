package pipeline

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/home"
	"kebiao/internal/message"
	"kebiao/internal/vision"
	"kebiao/schedule"
)

// CodeVision marks a timetable that a vision model transcribed.
const CodeVision = "vision"

// An Engine is a way of reading pictures.
type Engine string

// The engines.
const (
	PPOCR     Engine = "ppocr"
	Tesseract Engine = "tesseract"
	Vision    Engine = "vision"
)

// Pictures says how to read pictures. The zero value reads them on this machine, and only where needed.
type Pictures struct {
	// Engine, if set, also reads the large pictures beside a timetable that is stored as text.
	Engine Engine
	// Home holds the settings of the vision model.
	Home home.Home
	// Notify, if set, is told of a long wait, and of each picture that leaves the machine.
	Notify func(message.Localized)
	// Install, if set, may install the assets that an input needs, and reports whether it did.
	Install func() bool
}

// A SettingsError is a fault in the settings file.
type SettingsError struct {
	Path string
	Err  error
}

func (e *SettingsError) Error() string { return fmt.Sprintf("%s: %v", e.Path, e.Err) }

func (e *SettingsError) Unwrap() error { return e.Err }

// A reading is one attempt at an input.
type reading[T any] struct {
	doc    *ingest.Document
	result T
	// review holds the items that come from the way in which it was read.
	review []schedule.ReviewItem
	err    error
}

// interpret reads the stored text of an input, which takes milliseconds, and its
// pictures only if that is not enough.
func interpret[T any](in Input, p Pictures, use func(*ingest.Document) (T, error)) reading[T] {
	read := func(ocr *ingest.OCR) (r reading[T]) {
		if r.doc, r.err = in.document(ocr); r.err == nil {
			r.result, r.err = use(r.doc)
		}
		return r
	}
	stored := read(nil)
	if !p.mayFindMore(stored.doc, stored.err) {
		return stored
	}
	if p.Engine == Vision {
		return transcribe(in, p, read)
	}
	local := &ingest.OCR{Preparing: p.preparing}
	if p.Engine == Tesseract {
		local.Engine = ingest.Tesseract
	}
	seen := read(local)
	needed := stored.err != nil || p.Engine != ""
	if needed && lacksAssets(seen.err) && p.Install != nil && p.Install() {
		seen = read(local)
	}
	if p.Engine == "" && wasReadBadly(seen.doc, seen.err) {
		seen = fallBack(in, p, read, seen)
	}
	if seen.err != nil && !needed {
		// Its omissions say what was not read.
		return stored
	}
	return seen
}

func (p Pictures) mayFindMore(doc *ingest.Document, err error) bool {
	switch {
	case errors.Is(err, ingest.ErrPicture), errors.Is(err, ingest.ErrDamaged):
		return true
	case doc == nil:
		return false
	case doc.Format == "pdf":
		return err != nil || len(doc.Omissions) > 0
	}
	return p.Engine != "" && slices.ContainsFunc(doc.Omissions, func(o ingest.Omission) bool { return o.Kind == ingest.OmittedPicture })
}

func lacksAssets(err error) bool {
	_, ok := errors.AsType[*assets.Error](err)
	return ok
}

func (p Pictures) notify(m message.Localized) {
	if p.Notify != nil {
		p.Notify(m)
	}
}

func (p Pictures) preparing() { p.notify(message.PreparingRenderer) }

// VisionClient returns the model that the settings name. Its error is a *SettingsError.
func (p Pictures) VisionClient() (client *vision.Client, err error) {
	settings, err := p.Home.Settings()
	if err == nil {
		client, err = settings.Vision.Client()
	}
	if err != nil {
		return nil, &SettingsError{p.Home.SettingsPath(), err}
	}
	return client, nil
}

// maxSent bounds what one input can cost at a service that charges by the picture.
const maxSent = 20

func transcribe[T any](in Input, p Pictures, read func(*ingest.OCR) reading[T]) reading[T] {
	sent, transcribed := 0, false
	r := read(&ingest.OCR{Preparing: p.preparing, Transcribe: func(picture image.Image) ([]ingest.Block, error) {
		client, err := p.VisionClient()
		if err != nil {
			return nil, err
		}
		if sent++; sent > maxSent {
			return nil, fmt.Errorf("over %d pictures for the vision model: %w", maxSent, ingest.ErrTooLarge)
		}
		p.notify(message.VisionSending.With(client.Host, client.Model))
		blocks, err := client.Transcribe(picture)
		transcribed = transcribed || blocks != nil
		return blocks, err
	}})
	if transcribed {
		r.review = []schedule.ReviewItem{{
			Kind: schedule.Doubt, Code: CodeVision, Message: message.ReviewVision.In(message.Chinese), Source: schedule.Source{File: in.Name},
		}}
	}
	return r
}

// fallBack gives the model's reading in place of a poor one, if the user has chosen that.
func fallBack[T any](in Input, p Pictures, read func(*ingest.OCR) reading[T], poor reading[T]) reading[T] {
	settings, err := p.Home.Settings()
	if err != nil {
		p.notify(message.VisionNotUsed.With(message.About.With(p.Home.SettingsPath(), err)))
	}
	if !settings.Vision.Fallback {
		return poor
	}
	better := transcribe(in, p, read)
	if better.err == nil {
		return better
	}
	if failed, ok := errors.AsType[*vision.Error](better.err); ok {
		p.notify(message.VisionNotUsed.With(failed.Cause))
	} else if failed, ok := errors.AsType[*SettingsError](better.err); ok {
		p.notify(message.VisionNotUsed.With(message.About.With(failed.Path, failed.Err)))
	}
	return poor
}
