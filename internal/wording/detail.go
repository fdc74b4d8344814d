package wording

import (
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/store"
)

// A detailed cause has with it what a reader, a library or the system said, which is in English.
type detailed struct {
	cause  message.Localized
	detail string
}

// In implements [message.Localized].
func (d detailed) In(l message.Language) string {
	if detail, ok := d.worded(); ok && l != message.English {
		return message.WithDetail.With(d.cause, detail).In(l)
	}
	return message.TechnicalDetail.With(d.cause, d.detail).In(l)
}

// withReason adds an error's own words to a cause.
func withReason(cause message.Localized, err error) message.Localized {
	if english, ok := ReasonOf(err).(Verbatim); ok {
		return detailed{cause, string(english)}
	}
	return message.WithDetail.With(cause, ReasonOf(err))
}

// CauseIn words the cause in one language alone. What cannot be said in that is returned apart, in English.
func (f Failure) CauseIn(l message.Language) (cause, english string) {
	if l == message.English {
		return f.Cause.In(l), ""
	}
	switch c := f.Cause.(type) {
	case detailed:
		if _, ok := c.worded(); !ok {
			return c.cause.In(l), c.detail
		}
	case *store.Error:
		if _, worded := c.Err.(message.Localized); !worded {
			return message.StoreFailed.With(c.Path, message.StoreUnusable).In(l), c.Err.Error()
		}
	}
	return f.Cause.In(l), ""
}

// worded returns the detail as a text of the catalogue, if it is one that a person can act on.
func (d detailed) worded() (message.Localized, bool) {
	found := findings()
	if i := slices.IndexFunc(found, func(t message.Text) bool { return t.In(message.English) == d.detail }); i >= 0 {
		return found[i], true
	}
	return limitIn(d.detail)
}

// findings lists what readers say of the files that they refuse.
func findings() []message.Text {
	return []message.Text{
		message.FoundRTF, message.FoundRAR, message.Found7z, message.FoundGzip, message.FoundZip,
		message.FoundWebArchive, message.FoundProgram, message.FoundBinary, message.FoundCalendar, message.FoundJSON,
		message.FoundXML, message.FoundXLSB, message.FoundOldExcel, message.FoundOldWord, message.FoundSlides,
		message.FoundOtherOffice, message.FoundODS, message.FoundODT, message.FoundODP, message.FoundEbook,
		message.FoundOFD, message.FoundIWork, message.FoundVisio, message.FoundMail, message.FoundSVG,
		message.FoundAVIF, message.FoundOnlyChart, message.FoundOnlyPicture, message.FoundNoText, message.FoundBlankPage,
		message.FoundPicturePage, message.FoundBlankPDF, message.FoundScannedPDF, message.FoundCutPDF,
	}
}

// limitIn words a detail such as "over 2000 pages".
func limitIn(detail string) (message.Localized, bool) {
	_, rest, _ := strings.Cut(detail, "over ")
	number, unit, _ := strings.Cut(rest, " ")
	limit, err := strconv.Atoi(number)
	text, known := map[string]message.Text{
		"MB in all": message.AtMostMB, "MB of text": message.AtMostMB, "MB when unpacked": message.AtMostUnpacked,
		"pages": message.AtMostPages, "sheets": message.AtMostSheets, "files": message.AtMostFiles, "timetables": message.AtMostTimetables,
		"cells and paragraphs": message.AtMostCells, "lines": message.AtMostLines,
		"pixels": message.AtMostPixels, "pixels on a side": message.AtMostSide,
	}[unit]
	return text.With(limit), known && err == nil
}
