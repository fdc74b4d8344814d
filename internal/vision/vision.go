// Package vision has a picture transcribed by a model behind an
// OpenAI-compatible API that the user names.
package vision

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"kebiao/ingest"
	"kebiao/internal/message"
)

const (
	completions = "chat/completions"
	attempts    = 3
	// longestPause bounds what a server may ask for between attempts.
	longestPause  = 30 * time.Second
	maxReplyBytes = 4 << 20
	// maxQuoted bounds the characters that are quoted from a server.
	maxQuoted = 200
)

// A Client is safe for concurrent use.
type Client struct {
	// Host and Model are safe to show.
	Host, Model string

	endpoint, key string
	http          *http.Client
	firstPause    time.Duration
}

// An Error is a failure of the service or of its reply. It never holds the key.
type Error struct {
	Cause *message.Phrase
	Hint  message.Text
}

func (e *Error) Error() string { return e.Cause.Error() }

// Transcribe returns the lessons and the bell times that the model sees, as
// tables for package normalize. It returns no blocks if the model sees no timetable.
func (c *Client) Transcribe(picture image.Image) ([]ingest.Block, error) {
	address, err := dataURL(picture, maxPictureBytes)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(request{
		Model: c.Model, Format: responseFormat{"json_object"},
		Messages: []turn{{"user", []part{{Type: "image_url", Image: &imageURL{address}}, {Type: "text", Text: prompt}}}},
	})
	if err != nil {
		return nil, err
	}
	data, err := c.post(body)
	if err != nil {
		return nil, err
	}
	var answer response
	if json.Unmarshal(data, &answer) != nil || len(answer.Choices) == 0 {
		return nil, &Error{message.VisionNotAPI.With(c.Host, c.quote(complaintIn(data).String())), message.HintVisionSettings}
	}
	choice := answer.Choices[0]
	// Whatever stopped the model early, lessons may be missing.
	if reason := choice.FinishReason; reason != "" && reason != "stop" {
		return nil, &Error{message.VisionCutOff.With(c.quote(reason)), message.HintVisionCutOff}
	}
	seen, ok := parseTranscript(choice.Message.Content)
	if !ok {
		return nil, &Error{message.VisionBadReply.With(c.quote(choice.Message.Content)), message.HintVisionBadReply}
	}
	return seen.blocks(), nil
}

// post tries again while the service is only busy.
func (c *Client) post(body []byte) ([]byte, error) {
	for attempt, pause := 1, c.firstPause; ; attempt, pause = attempt+1, 3*pause {
		reply, err := c.postOnce(body)
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		if err != nil {
			return nil, &Error{message.VisionUnreachable.With(c.Host, c.quote(err.Error())), message.HintVisionUnreachable}
		}
		if reply.status == http.StatusOK {
			return reply.body, nil
		}
		said := complaintIn(reply.body)
		hint := message.HintVisionSettings
		if isPassing(reply.status, said.Code) {
			hint = message.HintVisionBusy
			if attempt < attempts {
				time.Sleep(min(max(pause, reply.retryAfter), longestPause))
				continue
			}
		}
		return nil, &Error{message.VisionRefused.With(c.Host, reply.status, c.quote(said.String())), hint}
	}
}

type reply struct {
	status     int
	retryAfter time.Duration
	body       []byte
}

func (c *Client) postOnce(body []byte) (reply, error) {
	req, err := http.NewRequest(http.MethodPost, c.endpoint, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes))
	seconds, _ := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 16)
	return reply{resp.StatusCode, time.Duration(seconds) * time.Second, data}, err
}

// isPassing reports whether waiting may help. An unpaid bill is also reported as too many requests.
func isPassing(status int, code loose) bool {
	if status == http.StatusTooManyRequests {
		return !slices.Contains([]loose{"Arrearage", "CommodityNotPurchased", "PrepaidBillOverdue", "PostpaidBillOverdue"}, code)
	}
	return status == http.StatusInternalServerError || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

// quote makes a server's words fit to show. Some servers repeat the key that they reject.
func (c *Client) quote(text string) string {
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "***")
	}
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxQuoted {
		runes = append(runes[:maxQuoted], '…')
	}
	return cmp.Or(string(runes), "-")
}
