package notion

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"kebiao/internal/httpguard"
	"kebiao/internal/message"
)

const (
	publicAddress = "https://api.notion.com/v1"
	// apiVersion is the first in which a database's rows belong to a data source.
	apiVersion = "2025-09-03"
	// pace keeps to Notion's average of three requests a second.
	pace        = 340 * time.Millisecond
	maxAttempts = 6
	// maxPause is the longest Retry-After that is waited out.
	maxPause       = 10 * time.Minute
	requestTimeout = 70 * time.Second
	maxReply       = 32 << 20
)

// A Client calls the API, one request at a time.
type Client struct {
	// Waiting, if set, is told of each pause that a failed request causes.
	Waiting func(time.Duration)

	address, token string
	http           *http.Client
	now            func() time.Time
	sleep          func(context.Context, time.Duration) error
	nextTurn       time.Time
}

// NewClient returns a client for the API at address, which is Notion's own if empty.
func NewClient(address, token string) (*Client, error) {
	address = strings.TrimRight(cmp.Or(address, publicAddress), "/")
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !httpguard.IsLoopback(u.Hostname())) {
		return nil, message.NotionBadAddress.With()
	}
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, message.NotionBadToken.With()
	}
	return &Client{address: address, token: token, now: time.Now, sleep: sleep, http: &http.Client{
		Timeout: requestTimeout,
		// The token goes to the address that was given and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// A refusal is a request that failed. Its status is 0 if no whole answer came.
type refusal struct {
	status     int
	Code       string `json:"code"`
	Message    string `json:"message"`
	retryAfter time.Duration
}

// turnedAway reports that Notion did nothing, and asks for another try.
func (r *refusal) turnedAway() bool {
	const overloaded = 529
	return r.status == http.StatusTooManyRequests || r.status == overloaded || r.status == http.StatusConflict
}

// uncertain reports that Notion may or may not have done it.
func (r *refusal) uncertain() bool {
	return !r.turnedAway() && (r.status == 0 || r.status >= http.StatusInternalServerError)
}

func (r *refusal) worded() error {
	switch r.status {
	case 0:
		return message.NotionUnreachable.With(r.Message)
	case http.StatusUnauthorized:
		return message.NotionUnauthorized.With()
	case http.StatusForbidden:
		return message.NotionForbidden.With(r.Message)
	case http.StatusNotFound:
		return message.NotionNotShared.With()
	}
	return message.NotionRefused.With(r.status, strings.TrimSpace(r.Code+" "+r.Message))
}

type request struct {
	method, path string
	body, reply  any
	// done finds out whether a request with an uncertain outcome took effect.
	// It is nil for those that can simply be repeated.
	done func() (bool, error)
}

// call sends a request until it succeeds, fails for good, or has been tried too often.
func (c *Client) call(ctx context.Context, r request) error {
	for attempt := 1; ; attempt++ {
		err := c.send(ctx, r)
		if err == nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		refused, ok := errors.AsType[*refusal](err)
		if !ok {
			return err
		}
		if attempt == maxAttempts || !refused.turnedAway() && !refused.uncertain() {
			return refused.worded()
		}
		pause := max(refused.retryAfter, time.Second<<(attempt-1))
		if pause > maxPause {
			return message.NotionLongWait.With(int(pause.Minutes()))
		}
		if c.Waiting != nil {
			c.Waiting(pause)
		}
		c.nextTurn = c.now().Add(pause)
		if refused.uncertain() && r.done != nil {
			if done, err := r.done(); done || err != nil {
				return err
			}
		}
	}
}

func (r *refusal) Error() string { return r.worded().Error() }

func (c *Client) send(ctx context.Context, r request) error {
	var body bytes.Buffer
	if r.body != nil {
		if err := json.NewEncoder(&body).Encode(r.body); err != nil {
			return err
		}
	}
	outgoing, err := http.NewRequestWithContext(ctx, r.method, c.address+r.path, &body)
	if err != nil {
		return err
	}
	outgoing.Header.Set("Authorization", "Bearer "+c.token)
	outgoing.Header.Set("Notion-Version", apiVersion)
	outgoing.Header.Set("Content-Type", "application/json")
	if err := c.sleep(ctx, c.nextTurn.Sub(c.now())); err != nil {
		return err
	}
	c.nextTurn = c.now().Add(pace)
	response, err := c.http.Do(outgoing)
	if err != nil {
		return &refusal{Message: c.withoutToken(err.Error())}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if response.StatusCode != http.StatusOK {
		refused := &refusal{status: response.StatusCode, retryAfter: c.retryAfter(response.Header.Get("Retry-After"))}
		// A gateway's answer is not JSON, and its status says enough.
		_ = json.Unmarshal(data, refused)
		refused.Code, refused.Message = c.withoutToken(refused.Code), c.withoutToken(refused.Message)
		return refused
	}
	if err == nil && r.reply != nil {
		err = json.Unmarshal(data, r.reply)
	}
	if err != nil {
		return &refusal{Message: c.withoutToken(err.Error())}
	}
	return nil
}

func (c *Client) withoutToken(text string) string { return strings.ReplaceAll(text, c.token, "***") }

// retryAfter reads whole seconds or an HTTP date.
func (c *Client) retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if until, err := http.ParseTime(header); err == nil {
		return until.Sub(c.now())
	}
	return 0
}
