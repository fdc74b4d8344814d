package vision

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/internal/scantest"
	"kebiao/normalize"
)

const oneLesson = `{"lessons": [{"course": "语文", "day": "周一", "periods": "1节"}]}`

func transcribe(t *testing.T, settings Settings) ([]ingest.Block, error) {
	t.Helper()
	client, err := settings.Client()
	if err != nil {
		t.Fatal(err)
	}
	client.firstPause, client.http.Timeout = 0, 5*time.Second
	return client.Transcribe(image.NewGray(image.Rect(0, 0, 40, 40)))
}

func settingsFor(s *scantest.Service) Settings {
	return Settings{URL: s.URL, Model: scantest.Model, Key: scantest.Key}
}

func TestAnswersGoThroughNormalize(t *testing.T) {
	for _, c := range []struct{ answer, want string }{
		{oneLesson, "08:00-08:45; 语文 周一 1节"},
		{"<think>{嗯}</think>好的：\n```json\n" + oneLesson + "\n```", "08:00-08:45; 语文 周一 1节"},
		{`{"headings": ["2026-2027学年第1学期 计科1班课表"], "notes": null,
		  "lessons": [
		    {"class": "", "course": "高等数学", "day": "周三", "periods": "1-2节", "time": "", "weeks": "1-5周(单)", "room": "A301", "teacher": ["张明", "李华"]},
		    {"course": "", "day": "周四", "periods": "1-2节"},
		    {"course": "大学英语", "day": 5, "periods": [3, 4], "weeks": [2, 3], "room": 205, "teacher": null},
		    {"course": "班会", "day": "周日", "time": "19:00-20:00"},
		    {"course": "军事技能", "weeks": "17-18周"}],
		  "bells": [{"period": "第1节", "time": "08:10-08:55"}, {"period": "第2节", "time": "09:05-09:50"},
		    {"period": 3, "time": "10:10-10:55"}, {"period": 4, "time": "11:05-11:50"}]}`,
			"计科1班08:10-08:55; 高等数学 周三 1-2节 1,3,5周 A301 张明、李华; 大学英语 周五 3-4节 2-3周 205; 班会 周日 19:00-20:00; 军事技能"},
	} {
		blocks, err := transcribe(t, settingsFor(scantest.NewService(t, scantest.Answer(c.answer, "stop"))))
		if err != nil {
			t.Fatal(err)
		}
		all, err := normalize.Timetables(&ingest.Document{Sections: []ingest.Section{{Blocks: blocks}}}, normalize.Options{})
		if err != nil || len(all) != 1 {
			t.Fatalf("%s gives %d timetables and %v", c.answer, len(all), err)
		}
		s := all[0]
		got := []string{s.Meta.Class + s.Bells.Periods[0].String()}
		for _, m := range s.Meetings {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(m.Name, m.Day, m.Label(), m.Weeks, m.Location, m.Teacher)), " "))
		}
		for _, u := range s.Unscheduled {
			got = append(got, u.Name)
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestNoTimetableIsNoBlocks(t *testing.T) {
	service := scantest.NewService(t, scantest.Answer(`{"headings": ["菜单"], "lessons": [], "bells": []}`, "stop"))
	if blocks, err := transcribe(t, settingsFor(service)); blocks != nil || err != nil {
		t.Errorf("got %v, %v", blocks, err)
	}
}

func TestFailures(t *testing.T) {
	busy := scantest.Refusal(429, "limit_requests", "slow down")
	for _, c := range []struct {
		reply    scantest.Reply
		says     string
		requests int
	}{
		{scantest.Answer(oneLesson, "length"), "cut off (length)", 1},
		{scantest.Answer(oneLesson, "content_filter"), "cut off (content_filter)", 1},
		{scantest.Answer(oneLesson[:40], "stop"), "not a timetable", 1},
		{scantest.Answer("抱歉，我看不清。", "stop"), "我看不清", 1},
		{scantest.Answer(`{"courses": []}`, "stop"), "not a timetable", 1},
		{scantest.Answer(`{"lessons": [{"course": {"name": "语文"}}]}`, "stop"), "not a timetable", 1},
		{scantest.Answer(`{"lessons": [{"course": "语文", "periods": "1节"}]}`, "stop"), "not a timetable", 1},
		{scantest.Answer(`{"lessons": [{"room": "A1", "day": "周一", "periods": "1节"}]}`, "stop"), "not a timetable", 1},
		{scantest.Reply{Status: 200, Body: "<html>请登录" + strings.Repeat("。", 999)}, "no chat completion (<html>请登录", 1},
		{scantest.Reply{Status: 200, Body: `{"choices": []}`}, "no chat completion", 1},
		{scantest.Reply{Status: 400, Body: `{"code": "Arrearage", "message": "pay"}`}, "400 (Arrearage: pay)", 1},
		{scantest.Reply{Status: 404, Body: `{"error": "pull it"}`}, "404 (pull it)", 1},
		{scantest.Reply{Status: 307}, "status 307", 1},
		{scantest.Refusal(400, "data_inspection_failed", "no"), "data_inspection_failed", 1},
		{scantest.Refusal(429, "PrepaidBillOverdue", "pay"), "PrepaidBillOverdue", 1},
		{busy, "429 (limit_requests: slow down)", attempts},
		{scantest.Reply{Status: 503}, "status 503", attempts},
	} {
		service := scantest.NewService(t, c.reply)
		_, err := transcribe(t, settingsFor(service))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), c.says) || len(err.Error()) > 4*maxQuoted {
			t.Errorf("%.80v: got %v, want %q", c.reply, err, c.says)
		}
		if service.Requests() != c.requests {
			t.Errorf("%.80v: %d requests, want %d", c.reply, service.Requests(), c.requests)
		}
	}
	service := scantest.NewService(t, busy, scantest.Reply{Status: 500}, scantest.Answer(oneLesson, "stop"))
	if blocks, err := transcribe(t, settingsFor(service)); len(blocks) != 1 || err != nil {
		t.Errorf("after two passing faults: %v, %v", blocks, err)
	}
}

func TestARejectedKeyIsNotRepeated(t *testing.T) {
	settings := settingsFor(scantest.NewService(t))
	settings.Key = "sk-mistyped"
	if _, err := transcribe(t, settings); err == nil || !strings.Contains(err.Error(), "401 (invalid_api_key: Incorrect API key provided: ***)") {
		t.Errorf("got %v", err)
	}
}

func TestADroppedConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "999")
		_, _ = w.Write([]byte(`{"choices": [`))
	}))
	defer server.Close()
	if _, err := transcribe(t, Settings{URL: server.URL + "?token=secret", Model: "m"}); err == nil ||
		!strings.Contains(err.Error(), "did not answer") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

// Client makes no request, so none of these addresses is contacted.
func TestSettings(t *testing.T) {
	t.Setenv("SET_KEY", "k")
	t.Setenv("EMPTY_KEY", "")
	for settings, want := range map[Settings]message.Text{
		{Model: "m", Key: "k"}:                                      message.VisionUnset,
		{URL: "https://a.invalid"}:                                  message.VisionUnset,
		{URL: "a.invalid/v1", Model: "m"}:                           message.VisionBadURL,
		{URL: "https://me:secret@a.invalid", Model: "m"}:            message.VisionBadURL,
		{URL: "https://a.invalid", Model: "m", KeyEnv: "EMPTY_KEY"}: message.VisionNoKey,
		{URL: "http://a.invalid", Model: "m", KeyEnv: "SET_KEY"}:    message.VisionPlainKey,
	} {
		if _, err := settings.Client(); !errors.Is(err, want.With()) {
			t.Errorf("%+v: got %v", settings, err)
		}
	}
	for _, url := range []string{"https://a.invalid/v1", "https://a.invalid/v1/", "https://a.invalid/v1/chat/completions"} {
		client, err := Settings{URL: url, Model: "m", KeyEnv: "SET_KEY"}.Client()
		if err != nil || client.endpoint != "https://a.invalid/v1/chat/completions" || client.key != "k" {
			t.Errorf("%s: got %+v, %v", url, client, err)
		}
	}
}

func TestAPhotoIsMadeSmallEnough(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 200, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	const most = 20_000
	if address, err := dataURL(noise, most); err != nil || !strings.HasPrefix(address, "data:image/jpeg;") || len(address) > most*4/3+30 {
		t.Errorf("got %.30s of %d bytes, %v", address, len(address), err)
	}
}
