package scantest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg" // A large picture is sent as JPEG.
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// The one key and model that a Service knows.
const (
	Key   = "sk-invented-0123456789"
	Model = "test-vl"
)

// A Reply is a status and a body.
type Reply struct {
	Status int
	Body   string
}

// Answer returns the reply of a model that says content, and stops for a reason such as stop or length.
func Answer(content, reason string) Reply {
	quoted, _ := json.Marshal(content)
	return Reply{http.StatusOK, fmt.Sprintf(`{"choices":[{"message":{"role":"assistant","content":%s},"finish_reason":%q}]}`, quoted, reason)}
}

// Refusal returns an error in the usual shape.
func Refusal(status int, code, message string) Reply {
	return Reply{status, fmt.Sprintf(`{"error":{"message":%q,"type":"invalid_request_error","param":null,"code":%q}}`, message, code)}
}

// A Service is a chat-completions API on loopback, as strict as the services that are documented.
type Service struct {
	// URL is the base of the API.
	URL string

	mu       sync.Mutex
	replies  []Reply
	requests int
}

// NewService gives the replies in turn to sound requests, and repeats the last.
func NewService(t testing.TB, replies ...Reply) *Service {
	s := &Service{replies: replies}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := s.reply(r)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Body)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Requests counts all that the service has been sent.
func (s *Service) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Settings returns a settings file for the service.
func (s *Service) Settings(fallback bool) []byte {
	return fmt.Appendf(nil, "vision:\n  url: %s\n  model: %s\n  key: %s\n  fallback: %t\n", s.URL, Model, Key, fallback)
}

func (s *Service) reply(r *http.Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	var request struct {
		Model       string
		Temperature *float64
		Stream      bool
		Format      struct{ Type string } `json:"response_format"`
		Messages    []struct {
			Content []struct {
				Text  string
				Image struct{ URL string } `json:"image_url"`
			}
		}
	}
	err := json.NewDecoder(r.Body).Decode(&request)
	switch key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
	case r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions":
		return Reply{http.StatusNotFound, "404 page not found"}
	case key != Key:
		return Refusal(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+key)
	case request.Model != Model:
		return Refusal(http.StatusNotFound, "model_not_found", "no model "+request.Model)
	case err != nil || request.Temperature == nil || request.Stream || request.Format.Type != "json_object" || len(request.Messages) != 1:
		return Refusal(http.StatusBadRequest, "invalid_parameter", "malformed request")
	}
	var hasPicture, namesJSON bool
	for _, part := range request.Messages[0].Content {
		hasPicture = hasPicture || isPicture(part.Image.URL)
		namesJSON = namesJSON || strings.Contains(strings.ToLower(part.Text), "json")
	}
	if !hasPicture || !namesJSON {
		return Refusal(http.StatusBadRequest, "invalid_parameter", "invalid image input, or no word JSON")
	}
	return s.replies[min(s.requests, len(s.replies))-1]
}

func isPicture(address string) bool {
	const mostBytes = 10_000_000
	kind, encoded, _ := strings.Cut(address, ";base64,")
	data, err := base64.StdEncoding.DecodeString(encoded)
	_, format, _ := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && format != "" && kind == "data:image/"+format && len(encoded) <= mostBytes
}
