package layoutgen

import (
	"fmt"
	"strings"
)

func span(from, to int, dash string) string {
	if from == to {
		return fmt.Sprint(from)
	}
	return fmt.Sprint(from, dash, to)
}

// weeks prints a lesson's weeks. Named says that a label or a header calls them weeks, so that they need no unit.
func (g *generator) weeks(l Lesson, named bool) string {
	parities := [...]string{"", "单", "双"}
	switch {
	case l.Weeks == nil:
		return ""
	case l.Weeks[0].To == 0:
		return fmt.Sprintf(g.choose("parity", "(%s)", "（%s周）", "%s周", "【%s】"), parities[l.Weeks[0].Parity])
	}
	dash, comma := g.choose("dash", "-", "-", "-", "-", "~", "－", "至"), g.choose("week-comma", ",", ",", "，", "、")
	form := g.choose("weeks", "%s周", "%s周", "第%s周", "[%s]周", "%s(周)", "[%s周]", "{第%s周}", "(%s周)", "each", "each", "bare")
	if form == "bare" {
		if form = "%s周"; named {
			form = "%s"
		}
	}
	var parts []string
	for _, r := range l.Weeks {
		part := span(r.From, r.To, dash)
		switch mark := parities[r.Parity]; {
		case form == "each" && mark != "":
			part += fmt.Sprintf(g.choose("parity-after-unit", "周(%s)", "周（%s）", "%s周", "周(%s周)"), mark)
		case form == "each":
			part += "周"
		case mark != "" && g.chance("parity-spelt-out", 30):
			part = strings.ReplaceAll(strings.Trim(fmt.Sprint(Lesson{Weeks: []Run{r}}.WeekList(20)), "[]"), " ", comma)
		case mark != "" && len(l.Weeks) == 1 && g.chance("parity-last", 50):
			return fmt.Sprintf(form, part) + "(" + mark + ")"
		case mark != "":
			part += fmt.Sprintf(g.choose("parity-in-list", "%s", "(%s)"), mark)
		}
		parts = append(parts, part)
	}
	if form == "each" {
		form = "%s"
	}
	return fmt.Sprintf(form, strings.Join(parts, comma))
}

// periodsInText prints the periods of a lesson among its other fields.
func (g *generator) periodsInText(first, last int) string {
	var numbers, padded []string
	for period := first; period <= last; period++ {
		numbers, padded = append(numbers, fmt.Sprint(period)), append(padded, fmt.Sprintf("%02d", period))
	}
	switch form := g.choose("periods", "%s节", "第%s节", "(%s节)", "[%s节]", "[%s]节", "第1,2节", "[01-02节]", "第1节-第2节"); form {
	case "第1,2节":
		return "第" + strings.Join(numbers, ",") + "节"
	case "[01-02节]":
		return "[" + strings.Join(padded, "-") + "节]"
	case "第1节-第2节":
		return "第" + span(first, last, "节-第") + "节"
	default:
		return fmt.Sprintf(form, span(first, last, "-"))
	}
}

// periodLabel prints the label of a row or a column.
func (g *generator) periodLabel(first, last int) string {
	if first == last {
		form := g.choose("period-label", "%d", "%d", "第%d节", "第%d节", "%d节", "第%s节", "第%s节", "%s", "%02d", "第 %d 节")
		if strings.Contains(form, "%s") {
			return fmt.Sprintf(form, hanNumber(first))
		}
		return fmt.Sprintf(form, first)
	}
	switch form := g.choose("block-label", "%d-%d", "%d-%d节", "第%d-%d节", "第%d,%d节", "%d、%d节", "%02d%02d", "第%s%s节", "大节", "大节\n小节", "%d\n%d"); form {
	case "第%s%s节":
		if first > 10 {
			return fmt.Sprintf("第%s、%s节", hanNumber(first), hanNumber(last))
		}
		return fmt.Sprintf(form, hanNumber(first), hanNumber(last))
	case "大节":
		return "第" + hanNumber(last/2) + "大节"
	case "大节\n小节":
		return fmt.Sprintf("第%s大节\n(%02d,%02d小节)", hanNumber(last/2), first, last)
	default:
		return fmt.Sprintf(form, first, last)
	}
}

func (g *generator) times(first, last int) string {
	form := g.choose("times", "%02d:%02d-%02d:%02d", "%02d:%02d-%02d:%02d", "%d:%02d-%d:%02d", "%02d:%02d~%02d:%02d", "%d：%02d—%d：%02d", "%02d:%02d\n%02d:%02d", "(%02d:%02d-%02d:%02d)")
	start, end := g.bells[first-1][0], g.bells[last-1][1]
	return fmt.Sprintf(form, start/60, start%60, end/60, end%60)
}

// dayName prints a weekday. Alone says that it stands in a header, where it may be shorter or spaced out.
func (g *generator) dayName(day int, alone bool) string {
	han := string([]rune("一二三四五六日")[day-1])
	english := strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")[day-1]
	if !alone {
		return g.choose("day-in-text", "星期", "周") + han
	}
	switch form := g.choose("days", "星期%s", "星期%s", "星期%s", "周%s", "周%s", "礼拜%s", "星 期 %s", "週%s", "%s", "Mon", "Monday", "both"); form {
	case "Mon":
		return english[:3]
	case "Monday":
		return english
	case "both":
		return "星期" + han + "\n" + english[:3]
	default:
		return fmt.Sprintf(form, han)
	}
}
