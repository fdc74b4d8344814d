package web

import (
	"kebiao/export"
	"kebiao/internal/free"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// Words is the page's part of the catalogue, in one language.
type Words struct {
	// Language is zh or en.
	Language string            `json:"language"`
	Texts    map[string]string `json:"texts"`
}

func (s *Server) words(_ None, l message.Language) (Words, error) {
	w := Words{Language: "en", Texts: map[string]string{}}
	if l == message.Chinese {
		w.Language = "zh"
	}
	for key, text := range message.PageTexts() {
		w.Texts[key] = text.In(l)
	}
	return w, nil
}

// A Session is what a page needs to know as it loads.
type Session struct {
	Today schedule.Date `json:"today"`
	// Opened is set if files from the command line wait to be read.
	Opened         bool     `json:"opened"`
	MaxUploadBytes int      `json:"maxUploadBytes"`
	MaxFiles       int      `json:"maxFiles"`
	Formats        []Format `json:"formats"`
	FreeFormats    []Format `json:"freeFormats"`
}

// A Format is a kind of download.
type Format struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// About says in a line where the file is used.
	About string `json:"about"`
	// ForApp is set if it is for another program to load, not for people to read.
	ForApp bool `json:"forApp"`
}

func (s *Server) session(_ None, l message.Language) (Session, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	session := Session{Today: s.today(), Opened: len(s.opts.Opened) > 0, MaxUploadBytes: maxUploadBytes, MaxFiles: maxFiles}
	for _, f := range export.Formats() {
		format := formatOf(f.Name, l)
		format.ForApp = len(f.Loading()) > 0 || f.Name == pipeline.DataFormat
		session.Formats = append(session.Formats, format)
	}
	session.Formats = append(session.Formats, formatOf(pipeline.ReportFormat, l))
	for _, f := range free.Formats() {
		session.FreeFormats = append(session.FreeFormats, formatOf(f.Name, l))
	}
	return session, nil
}

func formatOf(name string, l message.Language) Format {
	title, about, known := message.PageFormat(name)
	if !known {
		return Format{Name: name, Title: name}
	}
	return Format{Name: name, Title: title.In(l), About: about.In(l)}
}
