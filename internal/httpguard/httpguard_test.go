package httpguard

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kebiao/internal/message"
)

const token = "an-invented-long-token"

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	needsToken, weak := message.GuardNeedsToken.With("", ""), message.GuardWeakToken.With("", 0)
	for _, c := range []struct {
		address, token string
		want           error
	}{
		{"127.0.0.1:0", "", nil}, {"127.0.0.2:80", "", nil}, {"[::1]:80", "", nil}, {"LocalHost:80", "short", nil},
		{":80", "", needsToken}, {"0.0.0.0:80", "", needsToken}, {"[::]:80", "", needsToken},
		{"192.0.2.7:80", "", needsToken}, {"localhost.example:80", "", needsToken},
		{":80", "short", weak}, {"127.0.0.1:80", token + "\n", weak}, {":80", token, nil},
		{"8080", "", message.GuardBadAddress.With("")},
	} {
		if _, err := New(c.address, c.token); !errors.Is(err, c.want) {
			t.Errorf("%s with %q: got %v, want %v", c.address, c.token, err, c.want)
		}
	}
}

func TestLocalhostListensOnLoopback(t *testing.T) {
	g, _ := New("localhost:0", "")
	listener, err := g.Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if !g.Local() || !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("it listens on %s", listener.Addr())
	}
}

// These requests go straight to the handler, and never to a socket.
func TestRequests(t *testing.T) {
	const bearer = "Authorization: Bearer " + token
	local, _ := New("127.0.0.1:80", "")
	open, _ := New("desk.example:80", token)
	for _, c := range []struct {
		guard         *Guard
		host, headers string
		want          int
	}{
		{local, "127.0.0.1:80", "", 200},
		{local, "[::1]:80", "", 200},
		{local, "localhost:80", "Origin: http://localhost:80", 200},
		{local, "localhost", "Sec-Fetch-Site: cross-site\nSec-Fetch-Dest: document", 200},
		{local, "localhost", "Sec-Fetch-Site: cross-site\nSec-Fetch-Dest: image", 403},
		{local, "rebound.example:80", "Origin: http://rebound.example:80", 403},
		{local, "127.0.0.1.example", "", 403},
		{local, "192.0.2.7", "", 403},
		{local, "", "", 403},
		{local, "localhost:80", "Origin: http://localhost:81", 403},
		{local, "localhost:80", "Origin: null", 403},
		{open, "192.0.2.7:80", bearer, 200},
		{open, "Desk.example:80", bearer, 200},
		{open, "rebound.example", bearer, 403},
		{open, "desk.example", bearer + "\nOrigin: https://other.example", 403},
		{open, "localhost", "", 401},
		{open, "desk.example", bearer + "x", 401},
		{open, "desk.example", "Authorization: Basic " + token, 401},
	} {
		r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.Host = c.host
		for line := range strings.Lines(c.headers) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			r.Header.Set(name, value)
		}
		c.guard.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), 10).ServeHTTP(w, r)
		if w.Code != c.want {
			t.Errorf("host %q with %q: got %d, want %d", c.host, c.headers, w.Code, c.want)
		}
	}
}

func TestBodiesAreBounded(t *testing.T) {
	g, _ := New("127.0.0.1:80", "")
	var readErr error
	handler := g.Wrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, readErr = io.ReadAll(r.Body) }), 4)
	post := func(body io.Reader) int {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost/", body))
		return w.Code
	}
	if status := post(strings.NewReader("1234")); status != http.StatusOK || readErr != nil {
		t.Errorf("a body at the bound gives %d, %v", status, readErr)
	}
	if status := post(strings.NewReader("12345")); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a declared length over the bound gives %d", status)
	}
	post(io.MultiReader(strings.NewReader("12345")))
	if _, ok := errors.AsType[*http.MaxBytesError](readErr); !ok {
		t.Errorf("a stream over the bound gives %v", readErr)
	}
}

func TestAnEmptySecretMatchesNothing(t *testing.T) {
	if Matches("", "") || !Matches("a", "a") {
		t.Error("wrong match")
	}
}
