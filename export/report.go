package export

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"kebiao/schedule"
)

// A report is the data of the report's template. None of its text is escaped.
type report struct {
	Reading, Summary facts
	Term             table
	Groups           []reviewGroup
	Files, Failed    []ReportFile
}

type reviewGroup struct {
	Title string
	Items []reviewEntry
}

type reviewEntry struct {
	Number  int
	Message string
	Details facts
	// Crop is a picture of the source, as a data URI.
	Crop string
}

// ReportOptions are what a report says beyond the schedule.
type ReportOptions struct {
	// Files are the outputs beside the report.
	Files []ReportFile
	// Crops are shown beside the doubts about their cells.
	Crops []Crop
}

// A Crop is a picture of one cell of the source.
type Crop struct {
	// Page and Box are those of the cell's [schedule.Source].
	Page int
	Box  [4]float64
	JPEG []byte
}

// A ReportFile is one output as the report describes it.
type ReportFile struct {
	Name string
	// Notes and Loading come from [Format.Notes] and [Format.Loading].
	Notes, Loading []Note
	// Failure, if set, is why the file could not be made.
	Failure string
}

// WriteReport writes, as Chinese Markdown, how a settled schedule was read and
// what its user should confirm.
func WriteReport(w io.Writer, s *schedule.Schedule, opts ReportOptions) error {
	x, err := s.Expand()
	if err != nil {
		return err
	}
	r := report{Reading: readingFacts(s.Meta), Summary: summaryFacts(s, x), Groups: reviewGroups(s, opts.Crops)}
	if s.CountsWeeks() || len(s.Bells.Periods) > 0 {
		r.Term = termTable(s)
	}
	for _, file := range opts.Files {
		if file.Failure != "" {
			r.Failed = append(r.Failed, file)
		} else {
			r.Files = append(r.Files, file)
		}
	}
	return reportTemplate().Execute(w, r)
}

func readingFacts(m schedule.Meta) facts {
	layouts := map[string]string{"grid": "按星期和节次排列的表格", "list": "逐条列出的课程清单", "text": "文字叙述"}
	var f facts
	f.add("源文件", m.SourceFile)
	f.add("文件类型", strings.ToUpper(m.SourceFormat))
	f.add("文字编码", m.SourceEncoding)
	f.add("课表版式", cmp.Or(layouts[m.Layout], m.Layout))
	f.add("处理时间", when(!m.ExtractedAt.IsZero(), m.ExtractedAt.Format(time.DateTime)))
	// Rounding down keeps 100% for a reading with nothing against it.
	f.add("识别置信度", when(m.Confidence > 0, fmt.Sprintf("%.0f%%", math.Floor(m.Confidence*100+1e-9))))
	return f
}

func summaryFacts(s *schedule.Schedule, x *schedule.Expansion) facts {
	var f facts
	f.add("课表", title(s))
	counts, _ := statistics(s)
	for _, c := range counts {
		if !s.IsListing() && slices.Contains([]string{"课程总数", "周课时", "平均周课时", "日均课时"}, c.Label) {
			f = append(f, c)
		}
	}
	if n := len(x.Lessons); n > 0 {
		f.add("上课次数", fmt.Sprintf("%d 条排课，共 %d 次（%s 至 %s）", len(s.Meetings), n, x.Lessons[0].Date, x.Lessons[n-1].Date))
	}
	f.add("考试与其他日程", when(len(s.Events) > 0, fmt.Sprintf("%d 项", len(s.Events))))
	doubts := len(doubtsOf(s))
	f.add(toConfirm, cmp.Or(joinKnown("，", when(doubts > 0, fmt.Sprintf("%d 处疑问", doubts)),
		when(len(s.Review) > doubts, fmt.Sprintf("%d 项假设", len(s.Review)-doubts))), "无"))
	return f
}

func termTable(s *schedule.Schedule) table {
	origins := map[schedule.Origin]string{schedule.FromFlag: "手动指定", schedule.FromTermFile: "学期文件",
		schedule.FromDocument: "源文件", schedule.FromSaved: "上次保存的设置", schedule.FromEstimate: "估计，请核对"}
	term := s.Term
	t := table{Head: []string{"项目", "取值", "来源"}}
	t.add("第1周周一", term.Start.String()+when(term.SundayFirst, "（每周从前一天的周日算起）"), origins[term.Origin.Start])
	t.add("学期长度", fmt.Sprintf("%d 周", term.Weeks), origins[term.Origin.Weeks])
	bellOrigin := origins[term.Origin.Bells]
	if term.Origin.Bells != schedule.FromEstimate && slices.ContainsFunc(s.Bells.Periods, isEstimated) {
		bellOrigin += "，部分为估计"
	}
	if periods := s.Bells.Periods; len(periods) > 0 {
		t.add("作息时间", periodList(periods, term.Origin.Bells != schedule.FromEstimate), bellOrigin)
	}
	for _, w := range s.Bells.Switches {
		t.add(switchTitle(w), periodList(w.Periods, true), "")
	}
	t.add("法定节假日", map[schedule.Holidays]string{schedule.MainlandHolidays: "不上课", schedule.NoHolidays: "照常上课"}[term.Holidays], "")
	var off, makeUps []string
	for _, d := range slices.Sorted(maps.Keys(term.Calendar)) {
		if teaching := term.Calendar[d]; teaching == 0 {
			off = append(off, monthDay(d))
		} else {
			makeUps = append(makeUps, dayText(d)+"上 "+dayText(teaching)+"的课")
		}
	}
	t.add("停课", strings.Join(off, "、"), "")
	t.add("调休", strings.Join(makeUps, "\n"), "")
	t.add("时区", when(term.Timezone != schedule.DefaultTimezone, term.Timezone), "")
	t.Rows = slices.DeleteFunc(t.Rows, func(row []string) bool { return row[1] == "" })
	return t.trimmed()
}

func periodList(periods []schedule.Period, markEstimates bool) string {
	var lines []string
	for _, p := range periods {
		lines = append(lines, p.Label()+" "+p.String()+when(markEstimates && isEstimated(p), estimatedMark))
	}
	return strings.Join(lines, "\n")
}

// reviewGroups puts the doubts first, numbered as in the Markdown timetable.
func reviewGroups(s *schedule.Schedule, crops []Crop) []reviewGroup {
	var groups []reviewGroup
	number := 0
	for _, kind := range []struct {
		title  string
		doubts bool
	}{{"疑问：可能读错，请对照原文", true}, {"假设：课表没有写明，暂按默认处理", false}} {
		group := reviewGroup{Title: kind.title}
		for _, r := range s.Review {
			if (r.Kind == schedule.Doubt) == kind.doubts {
				number++
				group.Items = append(group.Items, reviewEntry{number, r.Message, reviewDetails(s, r), cropOf(r, crops)})
			}
		}
		if len(group.Items) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func cropOf(r schedule.ReviewItem, crops []Crop) string {
	i := slices.IndexFunc(crops, func(c Crop) bool { return c.Page == r.Source.Page && c.Box == r.Source.Box })
	if i < 0 || r.Kind != schedule.Doubt {
		return ""
	}
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(crops[i].JPEG)
}

// reviewDetails gives the place and the printed text of an item, or else those of its meetings.
func reviewDetails(s *schedule.Schedule, r schedule.ReviewItem) facts {
	var f facts
	sources := []schedule.Source{r.Source}
	if m := meetingByID(s, r.Meeting); m != nil {
		if other := meetingByID(s, r.Other); other != nil {
			sources = []schedule.Source{m.Source, other.Source}
		} else {
			f.add("读作", joinKnown(" ", m.Name, m.Day.String(), m.Label(), weeksText(m), m.Teacher, place(m.Campus, m.Location)))
			sources[0] = cmp.Or(r.Source, m.Source)
		}
	}
	for _, source := range slices.Compact(sources) {
		f.add("位置", joinKnown(" ", when(source.File != s.Meta.SourceFile, source.File), source.Place()))
		f.add("原文", source.Text)
	}
	return f
}
