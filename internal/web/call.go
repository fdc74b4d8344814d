package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"reflect"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// A reply has a result or a problem. A problem is the user's to mend, and so is no error of HTTP.
type reply[T any] struct {
	Result  *T       `json:"result,omitempty"`
	Problem *Problem `json:"problem,omitempty"`
}

// None is the request or the result of a call that has none.
type None struct{}

// A call is a handler with the types of its JSON.
type call struct {
	http.Handler
	request, result reflect.Type
}

// answer turns a function into a handler that reads and writes JSON.
func answer[Request, Result any](s *Server, work func(Request, message.Language) (Result, error)) call {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			refuse(w, err)
			return
		}
		language := s.languageOf(r)
		result, err := func() (result Result, err error) {
			defer pipeline.Catch(&err)
			return work(request, language)
		}()
		out := reply[Result]{Result: &result}
		if err != nil {
			out = reply[Result]{Problem: problemOf(err, language)}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out)
	})
	return call{handler, reflect.TypeFor[Request](), reflect.TypeFor[Result]()}
}

// refuse answers a request whose body cannot be read.
func refuse(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status = http.StatusRequestEntityTooLarge
	}
	http.Error(w, err.Error(), status)
}
