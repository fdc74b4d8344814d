package free

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

type listing struct {
	Head []string
	Rows [][]string
}

func (t *Table) bestListing() listing {
	l := listing{Head: []string{"名次", "时段", "时间", "有空人数", "都有空的周次", "有课的人"}}
	for i, b := range t.Best() {
		var busy []string
		for _, g := range slices.Backward(b.Groups) {
			if weeks := t.Weeks &^ g.Weeks; weeks != 0 {
				busy = append(busy, t.weeksText(weeks)+"："+names(g.People))
			}
		}
		label, _ := labels(b.Slot, b.Span, b.Estimated)
		count, everyone := t.Range(b), "—"
		if strings.Contains(count, "-") {
			count += fmt.Sprintf("（平均 %.1f）", b.Average)
		}
		if b.Everyone != 0 {
			everyone = t.weeksText(b.Everyone)
		}
		l.Rows = append(l.Rows, []string{strconv.Itoa(i + 1), b.Day.String() + " " + label, timeText(b.Span, b.Estimated),
			count, everyone, cmp.Or(strings.Join(busy, "\n"), "—")})
	}
	return l
}

func (t *Table) peopleListings() (attention, others listing) {
	const maxDoubts = 5
	attention.Head = []string{"姓名", "状态", "文件", "说明"}
	others.Head = attention.Head
	for _, p := range t.People {
		standing, remarks := "已计入", []string(nil)
		switch p.Standing {
		case Doubtful:
			standing = "未计入：有存疑之处"
		case Failed:
			standing, remarks = "未计入：读取失败", []string{chinese(p.Failure)}
		case OtherSemester:
			standing, remarks = "未计入：学期不同", []string{p.Semester()}
		case Duplicate:
			standing, remarks = "重复", []string{"与 " + p.SameAs.Base() + " 相同"}
		}
		for _, doubt := range p.Doubts[:min(len(p.Doubts), maxDoubts)] {
			if place := doubt.Source.Place(); place != "" {
				doubt.Message += "（" + place + "）"
			}
			remarks = append(remarks, doubt.Message)
		}
		if len(p.Doubts) > maxDoubts {
			remarks = append(remarks, fmt.Sprintf("另有 %d 处。", len(p.Doubts)-maxDoubts))
		}
		l := &attention
		if remarks == nil {
			l = &others
		}
		l.Rows = append(l.Rows, []string{p.Name, standing, p.Base(), strings.Join(remarks, "\n")})
	}
	return attention, others
}

func (v view) people() listing {
	return listing{v.Attention.Head, slices.Concat(v.Attention.Rows, v.Others.Rows)}
}

func (t *Table) noteTexts() (texts []string) {
	if counted := t.Counted(); len(counted) > crowd {
		for _, g := range groupBy(counted, func(p *Person) notation.WeekSet { return t.Weeks &^ p.active }) {
			if g.Weeks != 0 && g.Weeks != t.Weeks {
				texts = append(texts, t.weeksText(g.Weeks)+"整周没有课，格内不再一一列出："+names(g.People))
			}
		}
	}
	var unused message.List
	for _, day := range t.week() {
		if !slices.Contains(t.Days, day) {
			unused = append(unused, day.String())
		}
	}
	if len(unused) > 0 {
		texts = append(texts, "已计入的人在"+chinese(unused)+"都没有排课")
	}
	if slices.ContainsFunc(t.Days, func(day schedule.Weekday) bool { return t.offWeeks(day) != 0 }) {
		texts = append(texts, "放假的日子仍按平时的课表计")
	}
	for _, note := range t.Notes {
		texts = append(texts, chinese(note.Text))
	}
	for i := range texts {
		texts[i] += "。"
	}
	return texts
}
