package wording

import (
	"errors"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/vision"
)

// explainPicture explains the failures for which a picture needs advice of its own.
func explainPicture(err error) (Failure, bool) {
	switch seen, ok := errors.AsType[*pipeline.PictureError](err); {
	case ok && seen.Line == "":
		return Failure{"no-timetable", message.CauseBlankPicture, message.HintWholePicture}, true
	case ok:
		return Failure{"no-timetable", message.CauseOtherPicture.With(seen.Line), message.HintWholePicture}, true
	case errors.Is(err, ingest.ErrPicture) && DetailOf(err, ingest.ErrPicture) == "HEIC":
		return Failure{"picture", message.CauseHEIC, message.HintHEIC}, true
	}
	return Failure{}, false
}

// explainEngine words the failures of whatever reads pictures.
func explainEngine(err error) (Failure, bool) {
	if failed, ok := errors.AsType[*vision.Error](err); ok {
		return Failure{"vision", failed.Cause, failed.Hint}, true
	}
	if failed, ok := errors.AsType[*pipeline.SettingsError](err); ok {
		return Failure{"settings", message.About.With(failed.Path, Explain(failed.Err).Cause), message.HintSettings}, true
	}
	if !errors.Is(err, ingest.ErrNoEngine) {
		return Failure{}, false
	}
	const code = "no-ocr"
	switch asset, ok := errors.AsType[*assets.Error](err); {
	case ok && asset.Path != "":
		return Failure{code, message.CauseDamagedEngine.With(asset.Path), message.HintSetup}, true
	case ok:
		return Failure{code, message.CauseNoEngine, message.HintSetup}, true
	case errors.Is(err, errors.ErrUnsupported):
		return Failure{code, message.CauseUnbuiltEngine, message.HintDoctor}, true
	}
	return Failure{code, detailed{message.CauseBrokenEngine, DetailOf(err, ingest.ErrNoEngine)}, message.HintDoctor}, true
}
