package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file recognizes the words that make a sentence of a lesson's fields.

// sentenceVerbs end the clauses of a notice: 由王明主讲, 在东楼201上课.
var sentenceVerbs = [...]string{"主讲", "讲授", "授课", "上课"}

const (
	// greetings stand apart from the words after them.
	greetings lexicon.Words = "各位同学 各位家长 同学们好 同学们 大家好 请注意 注意 通知 提醒 全体成员 所有人 请准时参加"
	// timeLeads stand between a course and its time.
	timeLeads lexicon.Words = "的上课时间是 的上课时间为 上课时间是 上课时间为 课安排在 安排在 定于 将于 本学期"
	roomLeads lexicon.Words = "上课地点是 上课地点为 上课地点在 上课地点 地点是 地点为 地点在 地点"
)

// verb reads one of the sentenceVerbs after a teacher or a room.
func (l *lexer) verb(i, limit int) (atom, bool) {
	end := i + 2
	ok := l.mode == Prose && end <= limit && !l.startsWord(i) && !l.hanAt(end) && slices.Contains(sentenceVerbs[:], string(l.folded[i:end])) && strings.ContainsAny(string(l.folded[max(i-16, 0):i]), "由在")
	return atom{start: i, end: end, role: lexicon.Ignored}, ok
}

// skipFiller returns the end of such words at i, or i. A room follows those that are its label.
func (l *lexer) skipFiller(i int) int {
	if l.mode != Prose || !notation.IsHan(l.folded[i]) {
		return i
	}
	rest := string(l.folded[i:l.limit(i, i+8)])
	greeting, lead, label := greetings.Prefix(rest), timeLeads.Prefix(rest), roomLeads.Prefix(rest)
	end := i + len(greeting+lead+label)/len("字")
	switch {
	case label != "" && l.startsWord(i) && (l.hanAt(end) || isAlphanumeric(l.at(end))) && !lexicon.IsNoPlace(rest):
		l.open(lexicon.Room)
		return end
	case greeting != "" && l.startsWord(i) && !l.hanAt(end), lead != "":
	case l.beginsWithVerb(i, rest):
		end = i + 1
	default:
		return i
	}
	l.endWord(i)
	l.emit(atom{start: i, end: end, role: lexicon.Ignored})
	return end
}

// beginsWithVerb matches the 有 of 周一1-2节有高等数学, and not that of 有机化学.
func (l *lexer) beginsWithVerb(i int, rest string) bool {
	if r := l.folded[i]; r != '有' && r != '上' && r != '是' || l.word >= 0 || len(l.atoms) == 0 || !saysWhen(l.atoms[len(l.atoms)-1].role) || l.pending.before > looseJoint {
		return false
	}
	return lexicon.EndsCourse(rest[len("有"):min(len(rest), len("有高等"))]) && !lexicon.Words("有机 上机 上课").Begins(rest)
}
