// Package notiontest is a stand-in for Notion's API on loopback. It enforces the
// documented rules of version 2025-09-03, and shares no code with the client.
package notiontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
)

// What the server accepts.
const (
	Token    = "ntn_stand-in-secret"
	Database = "0123456789abcdef0123456789abcdef"
	// Bot is the user behind the token.
	Bot = "bot-1"
	// Source is the data source that has the rows.
	Source = "source-1"
)

// A Fault spoils one request.
type Fault struct {
	// Status is that of the answer. With 0 the connection is dropped.
	Status     int
	RetryAfter string
	// Applied lets the request take effect all the same. Late puts that off until
	// the same request has been made again.
	Applied, Late bool
}

// A Server has one database. Change its fields only between requests.
type Server struct {
	URL string
	// Now is the clock by which requests are limited.
	Now func() time.Time
	// Fail, if set, may spoil a request, which it gets as "POST /pages".
	Fail func(request string) *Fault
	// Columns maps names to types.
	Columns map[string]string
	Rows    []*Row
	// OtherSources are the names of further data sources.
	OtherSources []string
	// QueryLimit is the number of rows at which a query stops.
	QueryLimit int
	// Requests lists all that came, and Breaches those that broke a rule.
	Requests, Breaches []string

	mu       sync.Mutex
	server   *httptest.Server
	recent   []time.Time
	embargo  time.Time
	late     map[string][]byte
	handlers *http.ServeMux
}

// Start returns a server whose database has only its title column, 名称.
func Start() *Server {
	s := &Server{Now: time.Now, Columns: map[string]string{"名称": "title"}, QueryLimit: 10000, late: map[string][]byte{}, handlers: http.NewServeMux()}
	for pattern, handle := range map[string]func(id string, body []byte) (any, error){
		"GET /v1/users/me":                 s.self,
		"GET /v1/databases/{id}":           s.database,
		"GET /v1/data_sources/{id}":        s.schema,
		"PATCH /v1/data_sources/{id}":      s.addColumns,
		"POST /v1/data_sources/{id}/query": s.query,
		"POST /v1/pages":                   s.create,
		"PATCH /v1/pages/{id}":             s.update,
	} {
		s.handlers.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			reply, err := handle(r.PathValue("id"), body)
			switch {
			case err != nil:
				s.Breaches = append(s.Breaches, pattern+": "+err.Error())
				refuse(w, http.StatusBadRequest, "validation_error", err.Error())
			case reply == nil:
				refuse(w, http.StatusNotFound, "object_not_found", "Could not find it.")
			default:
				_ = json.NewEncoder(w).Encode(reply)
			}
		})
	}
	s.server = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.server.URL + "/v1"
	return s
}

// Close stops the server.
func (s *Server) Close() { s.server.Close() }

// Writes counts the requests that could change something.
func (s *Server) Writes() (n int) {
	for _, request := range s.Requests {
		if !strings.HasPrefix(request, "GET") && !strings.HasSuffix(request, "/query") {
			n++
		}
	}
	return n
}

func refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"object": "error", "status": status, "code": code, "message": message})
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := r.Method + " " + strings.TrimPrefix(r.URL.Path, "/v1")
	s.Requests = append(s.Requests, name)
	body, _ := io.ReadAll(r.Body)
	if !s.admit(w, r, name, body) {
		return
	}
	apply := func(w http.ResponseWriter, body []byte) {
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.handlers.ServeHTTP(w, r)
	}
	var fault *Fault
	if s.Fail != nil {
		fault = s.Fail(name)
	}
	switch {
	case fault == nil:
		if earlier, waiting := s.late[name]; waiting {
			delete(s.late, name)
			apply(httptest.NewRecorder(), earlier)
		}
		apply(w, body)
		return
	case fault.Late:
		s.late[name] = body
	case fault.Applied:
		apply(httptest.NewRecorder(), body)
	}
	s.spoil(w, r, *fault)
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request, name string, body []byte) bool {
	// Three a second is an average, so one more in any second is let through.
	const burst, maxBody = 4, 500_000
	now := s.Now()
	s.recent = append(slices.DeleteFunc(s.recent, func(t time.Time) bool { return now.Sub(t) >= time.Second }), now)
	breach := func(status int, code string) bool {
		s.Breaches = append(s.Breaches, name+": "+code)
		refuse(w, status, code, "A rule was broken.")
		return false
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+Token:
		refuse(w, http.StatusUnauthorized, "unauthorized", "API token is invalid.")
		return false
	case r.Header.Get("Notion-Version") != "2025-09-03":
		return breach(http.StatusBadRequest, "missing_version")
	case len(body) > maxBody || len(body) > 0 && (r.Method == http.MethodGet || r.Header.Get("Content-Type") != "application/json"):
		return breach(http.StatusBadRequest, "invalid_request")
	case len(s.recent) > burst || now.Before(s.embargo):
		w.Header().Set("Retry-After", "1")
		return breach(http.StatusTooManyRequests, "rate_limited")
	}
	return true
}

func (s *Server) spoil(w http.ResponseWriter, r *http.Request, fault Fault) {
	if fault.RetryAfter != "" {
		w.Header().Set("Retry-After", fault.RetryAfter)
		if pause, err := time.ParseDuration(fault.RetryAfter + "s"); err == nil {
			s.embargo = s.Now().Add(pause)
		} else {
			s.embargo, _ = http.ParseTime(fault.RetryAfter)
		}
	}
	switch fault.Status {
	case 0:
		panic(http.ErrAbortHandler)
	case http.StatusBadGateway:
		http.Error(w, "<html>Bad gateway</html>", fault.Status)
	case http.StatusTemporaryRedirect:
		http.Redirect(w, r, s.URL+"/elsewhere", fault.Status)
	default:
		// Some proxies repeat the request's headers.
		refuse(w, fault.Status, "spoiled", fmt.Sprint("Failed with ", r.Header.Get("Authorization")))
	}
}

// object is JSON whose shape the server writes and never reads.
type object map[string]any

// strictly decodes a body, in which an unknown key is an error.
func strictly(body []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
