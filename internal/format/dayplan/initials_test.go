package dayplan

import (
	"strings"
	"testing"
)

func TestInitials(t *testing.T) {
	for _, c := range []struct{ periods, want string }{
		{"体锻,体锻,体育,英语听力,英语,语文", "体锻 体 英听 英 语"},
		{"物理测试,物理选修,物理选修", "物测 物"},
		{"高等数学,大学英语,大学物理,大学物理实验,中国近现代史纲要", "数 英 物 物实 近"},
		{"Linear Algebra,Logic,Logic,《论语》导读,??", "LA L 论 ?"},
		{"数学 @A,数学 @B,数学2,数学 @C", "数 数3 数2 数4"},
		{"甲,甲甲,甲甲甲", "甲 甲甲 甲2"},
		{"甲 ｜ 乙,甲 ｜ 乙 ｜ 丙 ｜ 丁,甲 ｜ 乙 ｜ 丙 ｜ 戊", "甲/乙 甲/乙/丙/… 甲/乙/丙/…2"},
	} {
		var day Day
		for label := range strings.SplitSeq(c.periods, ",") {
			name, room := CutRoom(label)
			day = append(day, Period{Subject: Split(name, "", room)})
		}
		if _, got := Subjects([]Plan{{Day: day}}); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %s", c.periods, got, c.want)
		}
	}
}
