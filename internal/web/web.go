// Package web is the local page: drop a file, check it, fix it, take the calendar.
//
// The server keeps nothing of an upload. Each timetable goes to the browser as
// a [Draft], and comes back with every request about it. The browser draws
// what it is sent, and knows no rule of timetables.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/home"
	"kebiao/internal/httpguard"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/web/internal/handoff"
	"kebiao/schedule"
)

//go:embed page
var page embed.FS

// Options are the surroundings of a [Server].
type Options struct {
	Guard *httpguard.Guard
	Home  home.Home
	// Language holds until the user picks another on the page.
	Language message.Language
	Now      func() time.Time
	Engine   pipeline.Engine
	// Opened are files and folders that the command line names. The first page to load reads them.
	Opened []string
	// WithStore opens the saved timetable for the length of a call.
	WithStore func(use func(context.Context, *agenda.Service) error) error
	// Identity is the same for servers that can stand in for each other. See [Serves].
	Identity string
	// PassingPort is set if the next run will probably have another port.
	PassingPort bool
}

// A Server serves the page. Close it when it is no longer needed.
type Server struct {
	opts    Options
	handler http.Handler
	// reading holds a token for each upload that is in memory.
	reading  chan struct{}
	networks func() []handoff.Network

	// mutex guards opts.Opened, the saved answers and offer.
	mutex sync.Mutex
	offer *handoff.Offer
}

// New returns a server.
func New(opts Options) *Server {
	s := &Server{opts: opts, reading: make(chan struct{}, parallelUploads), networks: handoff.Networks}
	api := http.NewServeMux()
	api.HandleFunc("POST /api/read", s.readUpload)
	api.HandleFunc("POST /api/sample", s.readSample)
	api.HandleFunc("POST /api/opened", s.readOpened)
	calls := s.calls()
	for name, c := range calls {
		api.Handle("POST /api/"+name, c)
	}

	// The page and its words hold no secret, and have to load before it can ask for the token.
	all := http.NewServeMux()
	all.Handle("POST /api/", opts.Guard.Authorize(api))
	all.Handle("POST /api/words", calls["words"])
	all.HandleFunc("GET "+calendarPath+"{secret}", s.serveCalendar)
	all.HandleFunc("GET "+twinPath+"{digest}", s.answerTwin)
	all.HandleFunc("GET /", serveFile)
	s.handler = opts.Guard.Screen(all, maxUploadBytes)
	return s
}

// calls lists what the page may ask for in JSON. page/lib/types.js is generated from it.
func (s *Server) calls() map[string]call {
	return map[string]call{
		"words": answer(s, s.words), "session": answer(s, s.session), "page": answer(s, s.drawPage),
		"view": answer(s, s.view), "edit": answer(s, s.edit),
		"export": answer(s, s.export), "free": answer(s, s.freeTable), "phone": answer(s, s.offerToPhone), "phone/close": answer(s, s.closeOffer),
		"save": answer(s, s.save), "saved": answer(s, s.openSaved), "agenda": answer(s, s.agenda), "subscription": answer(s, s.subscription),
	}
}

// policy lets the page load nothing but its own files, and parse no text as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-store")
	s.handler.ServeHTTP(w, r)
}

// Close ends any offer to a phone.
func (s *Server) Close() { s.replaceOffer(nil) }

func (s *Server) today() schedule.Date { return schedule.DateOf(s.opts.Now()) }

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	content, err := fs.ReadFile(page, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Package mime would ask the Windows registry, where other programs leave wrong types.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(content)
}

// languageHeader carries the language that the user picked on the page.
const languageHeader = "Kebiao-Language"

func (s *Server) languageOf(r *http.Request) message.Language {
	switch r.Header.Get(languageHeader) {
	case "zh":
		return message.Chinese
	case "en":
		return message.English
	}
	return s.opts.Language
}
