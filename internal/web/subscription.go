package web

import (
	"net/http"
	"strings"

	"kebiao/export"
	"kebiao/internal/httpguard"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// A SubscriptionRequest asks for the calendar's address. Renew ends the old one.
type SubscriptionRequest struct {
	Renew bool `json:"renew"`
}

// A Subscription is the address that follows the saved timetable.
type Subscription struct {
	Path string `json:"path"`
	// Local is set if only this computer can reach it.
	Local    bool     `json:"local"`
	Warnings []string `json:"warnings"`
}

const (
	calendarPath   = "/calendar/"
	calendarSuffix = ".ics"
)

func (s *Server) subscription(r SubscriptionRequest, l message.Language) (Subscription, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	secret, err := s.opts.Home.SubscriptionSecret()
	if err == nil && (secret == "" || r.Renew) {
		secret, err = s.opts.Home.RenewSubscriptionSecret()
	}
	out := Subscription{Path: calendarPath + secret + calendarSuffix, Local: s.opts.Guard.Local()}
	if s.opts.PassingPort {
		addOnce(&out.Warnings, message.PagePassingPort.In(l), l)
	}
	return out, err
}

// serveCalendar answers a calendar program, which can send no token. Its secret opens nothing else.
func (s *Server) serveCalendar(w http.ResponseWriter, r *http.Request) {
	given, named := strings.CutSuffix(r.PathValue("secret"), calendarSuffix)
	if secret, err := s.opts.Home.SubscriptionSecret(); err != nil || !named || !httpguard.Matches(given, secret) {
		http.NotFound(w, r)
		return
	}
	var data []byte
	_, saved, err := s.currentSchedule()
	if err == nil {
		format, _ := export.Lookup(calendarFormat)
		writer := pipeline.Writer{Options: export.Options{Now: s.opts.Now(), Alarm: export.DefaultAlarm}}
		var out pipeline.Output
		data, out = writer.Render(saved, format)
		err = out.Err
	}
	if err != nil {
		// A client keeps what it has on an error, and would drop it for an empty calendar.
		http.Error(w, "the timetable cannot be read now", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
	_, _ = w.Write(data)
}
