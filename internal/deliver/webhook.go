package deliver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"kebiao/internal/message"
)

// A Webhook is an address to which notices are posted. The address is a secret, so errors name only its host.
type Webhook struct {
	URL string `yaml:"url"`
	// Format is one of [WebhookFormats]. Without it, the host decides.
	Format string `yaml:"format,omitempty"`
}

// The formats: kebiao's own JSON, plain text, and the messages of the chat apps' group robots.
const (
	jsonFormat     = "json"
	textFormat     = "text"
	weComFormat    = "wecom"
	dingTalkFormat = "dingtalk"
	feishuFormat   = "feishu"
)

// WebhookFormats lists the formats.
func WebhookFormats() []string {
	return []string{jsonFormat, textFormat, weComFormat, dingTalkFormat, feishuFormat}
}

// Host returns the part of the address that may be shown, which is empty if the address is not valid.
func (w *Webhook) Host() string {
	if u, err := url.Parse(w.URL); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		return u.Host
	}
	return ""
}

// Check refuses a bad address or format.
func (w *Webhook) Check() error {
	if w.Host() == "" {
		return message.DeliverBadURL.With()
	} else if !slices.Contains(WebhookFormats(), w.format()) {
		return message.NotOneOf.With(w.Format, message.List(WebhookFormats()))
	}
	return nil
}

func (w *Webhook) format() string {
	byHost := map[string]string{"qyapi.weixin.qq.com": weComFormat, "oapi.dingtalk.com": dingTalkFormat,
		"open.feishu.cn": feishuFormat, "open.larksuite.com": feishuFormat, "ntfy.sh": textFormat}
	return cmp.Or(w.Format, byHost[strings.ToLower(w.Host())], jsonFormat)
}

func (w *Webhook) encode(n Notice) (body []byte, contentType string, err error) {
	var payload any
	switch w.format() {
	case textFormat:
		return []byte(n.Text()), "text/plain; charset=utf-8", nil
	case weComFormat, dingTalkFormat:
		payload = struct {
			Type string            `json:"msgtype"`
			Text map[string]string `json:"text"`
		}{"text", map[string]string{"content": withoutTags(n.Text())}}
	case feishuFormat:
		payload = struct {
			Type    string            `json:"msg_type"`
			Content map[string]string `json:"content"`
		}{"text", map[string]string{"text": withoutTags(n.Text())}}
	default:
		payload = struct {
			Notice
			Text string `json:"text"`
		}{n, n.Text()}
	}
	body, err = json.Marshal(payload)
	return body, "application/json", err
}

// withoutTags defuses the tags by which a robot's plain text can mention the whole group.
func withoutTags(text string) string { return strings.ReplaceAll(text, "<", "＜") }

// Name implements Channel.
func (*Webhook) Name() string { return "webhook" }

// Send implements Channel.
func (w *Webhook) Send(ctx context.Context, n Notice) error {
	body, contentType, err := w.encode(n)
	if err = cmp.Or(w.Check(), err); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return message.DeliverBadURL.With()
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Idempotency-Key", n.ID)
	// With that header, a connection that is used again would repeat a failed request unasked.
	request.Close = true
	// A redirect would turn the request into a GET, and lose the notice.
	client := http.Client{Timeout: Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	if err != nil {
		return message.DeliverFailed.With(w.Host(), brief(err.Error()))
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return message.DeliverFailed.With(w.Host(), response.Status)
	}
	if format := w.format(); format == jsonFormat || format == textFormat {
		return nil
	}
	// The robots answer 200 to everything, and give their verdict in the body.
	var verdict struct {
		ErrCode, Code int
		ErrMsg, Msg   string
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&verdict); err != nil {
		return message.DeliverFailed.With(w.Host(), brief(err.Error()))
	} else if verdict.ErrCode != 0 || verdict.Code != 0 {
		return message.DeliverFailed.With(w.Host(), brief(verdict.ErrMsg+verdict.Msg))
	}
	return nil
}
