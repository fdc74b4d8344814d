// Package httpguard keeps a local HTTP server to its user. It shuts out other
// computers that have no token, and other sites' pages in the user's browser.
package httpguard

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"kebiao/internal/message"
)

// TokenVariable is the environment variable that holds the token.
const TokenVariable = "KEBIAO_TOKEN"

// minTokenLength keeps a token that faces the network from being guessed.
const minTokenLength = 16

// A Guard checks the requests to one address.
type Guard struct {
	address, token string
	local          bool
	// names are the host names, beside localhost, by which the server may be called.
	names []string
}

// New returns the guard of an address such as 127.0.0.1:8080. The token may be
// empty only if that is a loopback address. The error is a *message.Phrase.
func New(address, token string) (*Guard, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, message.GuardBadAddress.With(address)
	}
	g := &Guard{address: address, token: token, local: IsLoopback(host)}
	switch {
	case !g.local && token == "":
		return nil, message.GuardNeedsToken.With(address, TokenVariable)
	case !g.local && len(token) < minTokenLength, strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, message.GuardWeakToken.With(TokenVariable, minTokenLength)
	case strings.EqualFold(host, "localhost"):
		// A hosts file could point the name anywhere.
		g.address = "127.0.0.1" + address[len(host):]
	case !g.local:
		g.names = []string{strings.ToLower(host)}
		if machine, err := os.Hostname(); err == nil {
			g.names = append(g.names, strings.ToLower(machine), strings.ToLower(machine)+".local")
		}
	}
	return g, nil
}

// IsLoopback reports whether a host's name or address stands for this computer.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.Unmap().IsLoopback()
}

// Local reports whether only this computer can reach the address.
func (g *Guard) Local() bool { return g.local }

// Listen opens the address.
func (g *Guard) Listen() (net.Listener, error) { return net.Listen("tcp", g.address) }

// Wrap applies both [Guard.Screen] and [Guard.Authorize].
func (g *Guard) Wrap(next http.Handler, maxBodyBytes int64) http.Handler {
	return g.Screen(g.Authorize(next), maxBodyBytes)
}

// Screen refuses a request with a foreign Host or Origin, and bounds the body.
// Reading past the bound gives a *http.MaxBytesError.
func (g *Guard) Screen(next http.Handler, maxBodyBytes int64) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !g.answersTo(r.Host):
			http.Error(w, "the Host header names another server", http.StatusForbidden)
		case isCrossOrigin(r):
			http.Error(w, "requests from other sites are refused", http.StatusForbidden)
		case r.ContentLength > maxBodyBytes:
			http.Error(w, "the request is too large", http.StatusRequestEntityTooLarge)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo defeats DNS rebinding, in which a stranger's name is made to point
// at this server. A numeric address cannot be rebound.
func (g *Guard) answersTo(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	if g.local || host == "" {
		return IsLoopback(host)
	}
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || slices.Contains(g.names, host)
}

func isCrossOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		from, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(from.Host, r.Host)
	}
	// A picture or a script in another site's page sends no Origin. Following a link is harmless.
	site := r.Header.Get("Sec-Fetch-Site")
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !followsLink
}

// Authorize refuses a request that lacks the bearer token, if there is one.
func (g *Guard) Authorize(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if g.token != "" && (!strings.EqualFold(scheme, "Bearer") || !Matches(given, g.token)) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the token is missing or wrong", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// Matches compares a secret in a time that tells nothing of its content or length. An empty secret matches nothing.
func Matches(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1 && secret != ""
}

// NewServer returns a server that drops clients which stall before their request or sit idle.
// It puts no bound on a response, which may be a stream.
func NewServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}
