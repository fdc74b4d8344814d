package brief

import (
	"slices"
	"strings"
	"testing"

	"kebiao/internal/brief/brieftest"
	"kebiao/internal/deliver"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/internal/testenv"
)

func writerOf(t *testing.T, db *store.Store) *Writer {
	t.Helper()
	w, err := Load(t.Context(), db, brieftest.At(t, "09-07 00:00"))
	if err != nil {
		t.Fatal(err)
	}
	w.Language = message.Chinese
	return w
}

// write writes a briefing of a day, such as 09-07, at its own time.
func write(t *testing.T, w *Writer, day, id string) Brief {
	slots := w.Slots(w.DayOf(brieftest.At(t, day+" 12:00")))
	slot := slots[slices.IndexFunc(slots, func(s Slot) bool { return s.ID == id })]
	return w.Write(t.Context(), slot, slot.Due)
}

func lines(b Brief, module string) string {
	var texts []string
	for _, section := range b.Sections {
		for _, line := range section.Lines {
			if section.Module == module {
				texts = append(texts, line.Text)
			}
		}
	}
	return strings.Join(texts, "\n")
}

func TestLessonsFollowTheCalendar(t *testing.T) {
	const maths = "08:00-09:40 高等数学 · A101 · 张明"
	w := writerOf(t, brieftest.NewStore(t, brieftest.Term, brieftest.Maths,
		`{"kind":"course","termId":"autumn","title":"实训","rules":[{"weekday":3,"weeks":[1],"periods":[3,4],"topics":[{"week":1,"title":"焊接"}]}],"untimed":[{"weeks":"9周","wholeWeeks":true}]}`,
		`{"kind":"course","termId":"autumn","title":"退了的课","status":"dropped","rules":[{"weekday":2,"repeat":"every","periods":[4]}]}`,
		`{"kind":"exception","title":"停课","courseId":"maths","originalDate":"2026-09-15","ruleIndex":0,"cancelled":true,"notes":"老师出差"}`,
		`{"kind":"exception","title":"改期","courseId":"maths","originalDate":"2026-09-29","ruleIndex":0,"date":"2026-09-30"}`,
		`{"kind":"exception","title":"改节次","courseId":"maths","originalDate":"2026-10-13","ruleIndex":0,"date":"2026-10-13","periods":[4]}`,
		`{"kind":"exception","title":"换教室","courseId":"maths","originalDate":"2026-09-22","ruleIndex":0,"location":"B202","notes":"带计算器"}`))
	for _, c := range []struct{ day, id, module, want string }{
		{"09-08", "morning", "courses", maths},
		{"09-07", "evening", "courses_tomorrow", maths},
		{"09-08", "noon", "courses_pm", "没有课"},
		{"09-09", "morning", "courses", "11:20-12:05 实训 · 焊接\n14:00-14:45 实训 · 焊接"},
		{"09-09", "noon", "courses_pm", "14:00-14:45 实训 · 焊接"},
		{"09-15", "morning", "courses", "没有课\n【停课】" + maths + " · 老师出差"},
		{"09-14", "evening", "courses_tomorrow", "没有课\n【停课】" + maths + " · 老师出差"},
		{"09-15", "noon", "courses_pm", "没有课"},
		{"09-29", "morning", "courses", "没有课\n【调到9月30日 周三】" + maths},
		{"10-13", "morning", "courses", "14:00-14:45 高等数学 · A101 · 张明 · 已调课"},
		{"09-22", "morning", "courses", "08:00-09:40 高等数学 · B202 · 张明 · 已调课 · 带计算器"},
		{"09-20", "morning", "courses", message.BriefUnmappedDay.In(message.Chinese)},
		{"10-06", "morning", "courses", "放假，没有课"},
		{"10-09", "evening", "courses_tomorrow", "调休，补10月6日（周二）的课\n" + maths},
		{"10-10", "morning", "courses", "调休，补10月6日（周二）的课\n" + maths},
		{"11-03", "morning", "courses", "整周 实训"},
		{"08-04", "morning", "courses", ""},
	} {
		if got := lines(write(t, w, c.day, c.id), c.module); got != c.want {
			t.Errorf("%s %s:\n%s\nwant\n%s", c.day, c.id, got, c.want)
		}
	}
}

func TestEstimatesAreNamed(t *testing.T) {
	term := strings.NewReplacer(`"holidays"`, `"origin":{"start":"estimate"},"holidays"`, `"end":"08:45"`, `"end":"08:45","startEstimated":true`).Replace(brieftest.Term)
	w := writerOf(t, brieftest.NewStore(t, term, brieftest.Maths))
	for day, want := range map[string]string{"09-08": "08:00-09:40 高等数学 · A101 · 张明（开学日期是估计的、时间是估计的）", "09-09": "没有课（开学日期是估计的）"} {
		if got := lines(write(t, w, day, "morning"), "courses"); got != want {
			t.Errorf("%s: %s", day, got)
		}
	}
}

func TestWhenAThingAppears(t *testing.T) {
	span := func(start, end string) string {
		return `"start":"2026-09-` + start + `:00+08:00","end":"2026-09-` + end + `:00+08:00"`
	}
	for name, c := range map[string]struct{ rules, event, want string }{
		"afternoon":                {`{}`, span("09T14:00", "09T16:00"), "09 morning,09 noon"},
		"as a briefing goes out":   {`{}`, span("09T19:00", "09T21:00"), "09 morning,09 noon,09 evening"},
		"ends as one goes out":     {`{}`, span("09T18:00", "09T19:00"), "09 morning,09 noon"},
		"early, across midnight":   {`{}`, span("09T08:00", "09T09:00"), "08 evening,09 morning"},
		"overnight":                {`{}`, span("08T23:00", "09T07:00"), "08 noon,08 evening,09 morning"},
		"all day":                  {`{}`, `"date":"2026-09-09","allDay":true`, "08 noon,08 evening,09 morning,09 noon,09 evening"},
		"three briefings":          {`{"advance":{"event":{"briefings":3}}}`, span("09T14:00", "09T16:00"), "08 evening,09 morning,09 noon"},
		"none":                     {`{"advance":{"event":{"briefings":0}}}`, span("09T12:00", "09T16:00"), ""},
		"done":                     {`{}`, `"status":"done",` + span("09T14:00", "09T16:00"), ""},
		"cancelled":                {`{}`, `"status":"cancelled",` + span("09T14:00", "09T16:00"), ""},
		"moment":                   {`{}`, `"type":"moment","date":"2026-09-09","time":"10:00"`, "09 morning"},
		"moment before the first":  {`{}`, `"type":"moment","date":"2026-09-09","time":"00:10"`, "08 evening"},
		"deadline":                 {`{}`, `"type":"deadline","date":"2026-12-01"`, "08 morning,08 noon,08 evening,08 night,09 morning,09 noon,09 evening,09 night"},
		"deadline in the last two": {`{"advance":{"ddl":{"briefings":2}}}`, `"type":"deadline","date":"2026-09-09"`, "09 evening,09 night"},
	} {
		db := brieftest.NewStore(t, `{"kind":"event","title":"这件事",`+c.event+`}`)
		brieftest.Set(t, db, c.rules)
		w := writerOf(t, db)
		var shown []string
		for _, day := range []string{"08", "09"} {
			for _, b := range w.Settings.Briefings {
				if strings.Contains(write(t, w, "09-"+day, b.ID).Body(), "这件事") {
					shown = append(shown, day+" "+b.ID)
				}
			}
		}
		if got := strings.Join(shown, ","); got != c.want {
			t.Errorf("%s: shown in %s, want %s", name, got, c.want)
		}
	}
}

func TestDeadlinesCountDownThroughAHoliday(t *testing.T) {
	w := writerOf(t, brieftest.NewStore(t, brieftest.Term,
		`{"kind":"event","title":"作业","type":"deadline","date":"2026-10-06","notes":"第六章"}`,
		`{"kind":"event","title":"报名","type":"deadline","date":"2026-10-03","time":"12:00"}`,
		`{"kind":"task","title":"论文","deadline":"2026-10-06T16:30:00Z"}`,
		`{"kind":"task","title":"写完了","deadline":"2026-10-06T16:30:00Z","completed":true}`,
		`{"kind":"task","title":"没有期限"}`))
	for _, c := range []struct{ day, id, want string }{
		{"10-03", "morning", "【临近 DDL】报名：今天截止（10月3日 周六 12:00）\n【临近 DDL】作业 · 第六章：还剩 3 天（10月6日 周二）\n论文：还剩 4 天（10月7日 周三 00:30）"},
		{"10-06", "night", "【已过期】报名（10月3日 周六 12:00）\n【临近 DDL】作业 · 第六章：今天截止（10月6日 周二）\n【临近 DDL】论文：还剩 1 天（10月7日 周三 00:30）"},
		{"10-14", "noon", "【已过期】论文（10月7日 周三 00:30）\n有 2 项已过期一周以上，尚未标记完成"},
	} {
		if got := lines(write(t, w, c.day, c.id), "ddl"); got != c.want {
			t.Errorf("%s %s:\n%s\nwant\n%s", c.day, c.id, got, c.want)
		}
	}
}

func TestWeatherComesFromTheUsersCommand(t *testing.T) {
	sh := testenv.Program(t, "sh")
	w := writerOf(t, brieftest.NewStore(t, brieftest.Term, brieftest.Maths))
	if got := write(t, w, "09-08", "morning"); got.Sections[0].Module != "courses" {
		t.Errorf("with no command: %s", got.Body())
	}
	w.Weather = &deliver.Command{Words: []string{sh, "-c", `printf '\033[33m晴\033[0m {day} %s\n\n' "$KEBIAO_DATE"`}}
	if got := lines(write(t, w, "09-30", "night"), "weather_tomorrow"); got != "晴 tomorrow 2026-10-01" {
		t.Errorf("got %q", got)
	}
	w.Weather.Words[2] = "echo offline >&2; exit 6"
	if got := write(t, w, "09-08", "morning"); lines(got, "weather") != "无法获取：sh 出错（exit status 6 offline）" || lines(got, "courses") == "" {
		t.Errorf("got %s", got.Body())
	}
}

func TestOddSettingsAndTextStayVisible(t *testing.T) {
	db := brieftest.NewStore(t, `{"kind":"event","title":"会\n议\u001b[2J","type":"moment","date":"2026-09-07","time":"10:00"}`)
	brieftest.Set(t, db, `{"briefings":[{"id":"mine","time":"09:00","modules":["stocks","events"]}]}`)
	got := write(t, writerOf(t, db), "09-07", "mine")
	if want := "stocks\n  无法获取：没有这个模块\n日程\n  今天 10:00 会 议 [2J"; got.Body() != want || got.Title != "mine · 9月7日 周一" {
		t.Errorf("got %s\n%s", got.Title, got.Body())
	}
}

func TestExamsAreCountedDownTo(t *testing.T) {
	w := writerOf(t, brieftest.NewStore(t, `{"kind":"event","title":"线性代数","category":"exam","start":"2026-09-18T09:00:00+08:00","end":"2026-09-18T11:00:00+08:00"}`))
	for day, want := range map[string]string{
		"09-10": "",
		"09-11": "9月18日 周五 09:00-11:00 线性代数（考试） · 还剩 7 天",
		"09-17": "明天 09:00-11:00 线性代数（考试）",
		"09-19": "",
	} {
		if got := lines(write(t, w, day, "morning"), "events"); got != want {
			t.Errorf("%s: %q, want %q", day, got, want)
		}
	}
}

func TestAnEventOfSeveralDaysIsNotDatedInThePast(t *testing.T) {
	w := writerOf(t, brieftest.NewStore(t, `{"kind":"event","title":"运动会","date":"2026-09-16","endDate":"2026-09-18","allDay":true}`))
	for day, want := range map[string]string{
		"09-16": "今天 全天 运动会 · 持续到9月18日 周五",
		"09-17": "今天 全天 运动会 · 持续到明天",
		"09-18": "今天 全天 运动会",
	} {
		if got := lines(write(t, w, day, "morning"), "events"); got != want {
			t.Errorf("%s: %q, want %q", day, got, want)
		}
	}
}
