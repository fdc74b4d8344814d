package cli

import (
	"errors"

	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// explainPicture explains the failures for which a picture needs advice of its own.
func explainPicture(err error) (failure, bool) {
	switch seen, ok := errors.AsType[*pipeline.PictureError](err); {
	case ok && seen.Line == "":
		return failure{"no-timetable", message.CauseBlankPicture, message.HintWholePicture}, true
	case ok:
		return failure{"no-timetable", message.CauseOtherPicture.With(seen.Line), message.HintWholePicture}, true
	case errors.Is(err, ingest.ErrPicture) && detailOf(err, ingest.ErrPicture) == "HEIC":
		return failure{"picture", message.CauseHEIC, message.HintHEIC}, true
	}
	return failure{}, false
}
