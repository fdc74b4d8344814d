package region

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// announcesCourses reports whether a label says that courses with no time follow.
func announcesCourses(label string) bool {
	// 未排地点 is one lesson's room.
	if han := strings.Map(onlyHan, label); len([]rune(han)) > 16 || lexicon.Words("地点 教室").Ends(han) && !strings.Contains(han, "时间") || strings.Contains(label, "课表") && !strings.Contains(label, "无课表") {
		return false
	}
	return label == "实训" || label == "实习" || lexicon.Words("实践课 实践环节 实践教学 集中实践 整周实 其他课 其它课 未排 未安排 无课表 无上课时间 时间待定 网络课 在线课 线上课 实习课").Within(label)
}

func isRemarkLabel(label string) bool {
	label = strings.TrimRight(label, "0123456789")
	return lexicon.KnownField(label) == lexicon.Note || label == "注意" || label == "温馨提示" || announcesCourses(label)
}

// gatherRemarks turns the lines that begin 备注： or 实践课程： into remarks, with the lines that go on from them.
func gatherRemarks(regions []*Region) []*Region {
	var last *Region
	announced, inProse := false, false
	for _, r := range regions {
		if r.Kind != Loose {
			last, inProse = nil, false
			continue
		}
		folded := notation.Fold(r.Text)
		colon := slices.Index(folded, ':')
		label := lexicon.Squeeze(string(folded))
		if colon >= 0 {
			label = lexicon.Squeeze(string(folded[:colon]))
		}
		mentions := cell.Scan(r.Text)
		body := r.Text
		announces := announcesCourses(label)
		// Among lessons in running text, 备注 is one of their fields.
		isNote := !announces && isRemarkLabel(label) && (!inProse || r.Pos.Row > 0) && (colon >= 0 || label == "备注")
		mayGoOn := last != nil && r.Facts == (heading.Facts{}) && !r.aside && !mentions.Day && !explainsMarks(folded)
		switch {
		case isNote || announces && !mentions.Day:
			announced, body = announces, string([]rune(r.Text)[colon+1:])
			if colon < 0 {
				body = ""
			}
		case mayGoOn && (last.Pos == r.Pos || last.Text == "" || mentions.Weeks || isNumbered(folded)):
		default:
			last, inProse = nil, inProse || mentions.Slot && !r.Facts.Title
			continue
		}
		r.Kind, r.Facts, r.Text, r.Enrolled, last = Remark, heading.Facts{Start: r.Facts.Start, TermWeeks: r.Facts.TermWeeks}, strings.TrimSpace(body), announced, r
		for _, piece := range remarkItems(r.Text) {
			e := newEntry(cell.Remark, Coordinates{})
			e.mark(r.Pos)
			e.Text.AddString(piece, lexicon.NoRole)
			r.Entries = append(r.Entries, e)
		}
	}
	return regions
}

// explainsMarks matches the key to the marks of a course's kind: ★-讲课 ☆-实验.
func explainsMarks(line []rune) bool {
	return lexicon.IsMark(notation.At(line, 0)) && strings.ContainsRune("-:", notation.At(line, 1)) && notation.Mentioned(string(line)).Days == nil
}

func onlyHan(r rune) rune {
	if notation.IsHan(r) {
		return r
	}
	return -1
}
