package dated

import (
	"slices"
	"strings"

	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
)

const (
	changeWords words = "调整为 调整至 调整到 更改为 变更为 改为 改到 改至 改在 推迟至 推迟到 延期至 延期到 延至 延长至 延长到 提前至 提前到 顺延至"
	putOffWords words = "延期 推迟 改期 暂缓 时间另行通知 时间待定"
)

// settleRemarks marks an entry that one of its remarks cancels or moves, wherever that is printed.
func (e *Entry) settleRemarks() {
	for _, text := range []*string{&e.Title, &e.Room} {
		open := max(strings.LastIndexAny(*text, "(（"), 0)
		if aside := strings.Trim((*text)[open:], "()（）"); (open > 0 || text == &e.Room) && (cancels(aside) || changeWords.Within(aside) || putOffWords.Has(aside)) {
			e.note(aside)
			*text = strings.TrimSpace((*text)[:open])
		}
	}
	for _, note := range e.Notes {
		if e.Cancelled = e.Cancelled || cancels(note); e.isChangedBy(note) {
			e.Amendment = oneLine(note)
		}
	}
}

func cancels(remark string) bool {
	return words("取消 停考").Ends(strings.TrimRight(lexicon.Reduce(remark), ")。")) && !words("不得 否则 将 可").Within(remark)
}

// isChangedBy reports whether a remark moves the entry to a time or a room that its row does not give, or puts it off.
func (e *Entry) isChangedBy(remark string) bool {
	const noon = 12 * 60
	word := changeWords.Find(remark)
	if word == "" {
		return putOffWords.Within(remark) && !strings.Contains(remark, "原") && e.HasDay()
	}
	_, now, _ := strings.Cut(remark, word)
	return slices.ContainsFunc(tokenize(strings.TrimRight(now, "。."), false), func(t token) bool {
		return e.IsOtherDay(t.when) || t.when.Start > 0 && t.when.Start%noon != e.Start%noon || t.when.Week > 0 && t.when.Week != e.Week ||
			t.when.Day > 0 && t.when.Day != e.Day && datetime.In(now).Dates == nil || t.kind == roomToken && !strings.Contains(e.Room, t.text)
	})
}

func (r *reader) noteCorrection(line string) {
	const most = 100
	if len(r.corrections) < most && (changeWords.Within(line) || putOffWords.Within(line) || cancels(line)) {
		r.corrections = append(r.corrections, line)
	}
}

// applyCorrections marks each entry that another line names and then moves or cancels.
func (r *reader) applyCorrections() {
	for _, line := range r.corrections {
		for _, e := range r.Entries {
			if e.Title != "" && strings.Contains(line, e.Title) && !strings.Contains(e.Printed, line) && (cancels(line) || e.isChangedBy(line)) {
				e.Amendment = withoutLead(line)
			}
		}
	}
}
