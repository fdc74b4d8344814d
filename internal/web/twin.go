package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"kebiao/internal/httpguard"
)

const (
	twinPath   = "/twin/"
	twinHeader = "Kebiao-Twin"
)

func digestOf(identity string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(identity))) }

// answerTwin confirms an identity to a program on this computer that knows it already.
func (s *Server) answerTwin(w http.ResponseWriter, r *http.Request) {
	if s.opts.Identity == "" || !s.opts.Guard.Local() || !httpguard.Matches(r.PathValue("digest"), digestOf(s.opts.Identity)) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set(twinHeader, "yes")
}

// Serves reports whether a [Server] with this [Options.Identity] listens at a host and port.
func Serves(address, identity string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+twinPath+digestOf(identity), http.NoBody)
	if err != nil {
		return false
	}
	// A bare transport uses no proxy and follows no redirect.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.Header.Get(twinHeader) != ""
}
