package vision

import (
	"cmp"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"kebiao/internal/httpguard"
	"kebiao/internal/message"
)

// Settings name the user's model. Nothing has a default that would send a picture anywhere.
type Settings struct {
	// URL is the base of the API, before /chat/completions.
	URL   string `yaml:"url"`
	Model string `yaml:"model"`
	// Key is the API key, and KeyEnv the environment variable that holds it instead.
	Key    string `yaml:"key"`
	KeyEnv string `yaml:"key_env"`
	// Fallback sends a picture that was read badly on this machine, without --ocr vision.
	Fallback bool `yaml:"fallback"`
	// Timeout bounds each request, in seconds.
	Timeout uint16 `yaml:"timeout"`
}

// usualTimeout allows for a local server that must first load its model.
const usualTimeout = 300

// Client checks the settings. It makes no request.
func (s Settings) Client() (*Client, error) {
	if s.URL == "" || s.Model == "" {
		return nil, message.VisionUnset.With()
	}
	base, err := url.Parse(strings.TrimSuffix(strings.TrimRight(s.URL, "/"), "/"+completions))
	if err != nil || base.Scheme != "https" && base.Scheme != "http" || base.Hostname() == "" || base.User != nil {
		return nil, message.VisionBadURL.With()
	}
	key := s.Key
	if key == "" && s.KeyEnv != "" {
		// The variable is not named, in case the key itself was put in its place.
		if key = os.Getenv(s.KeyEnv); key == "" {
			return nil, message.VisionNoKey.With()
		}
	}
	if key != "" && base.Scheme == "http" && !httpguard.IsLoopback(base.Hostname()) {
		return nil, message.VisionPlainKey.With()
	}
	return &Client{
		Host: base.Host, Model: s.Model, endpoint: base.JoinPath(completions).String(), key: strings.TrimSpace(key),
		firstPause: time.Second,
		http: &http.Client{
			Timeout: time.Duration(cmp.Or(s.Timeout, usualTimeout)) * time.Second,
			// A redirect would send the picture to an address that the user did not choose.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}
