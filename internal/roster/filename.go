package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/internal/notation"
)

// noise matches what file names say of every timetable alike: what it is, its
// semester, its version, and the numbers that portals and phones add.
var noise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|(?:同学|老师)?的)[新旧](?:课程表|课表)|(?:同学|老师)?的?(?:我的|学生|个人|班级|教师|学期|本学期|理论)*(?:课程表|课表|日历)` +
		`|20\d\d(?:[-~至]20\d\d)?(?:学年|年)?度?(?:-[123]\b)?(?:第?[一二三123上下]学期|[春秋夏]季?(?:学期)?)?\d*` +
		`|第[一二三123]学期|副本|最终版|最新版?|新版|旧版|修改版?|微信图片|截图|屏幕|图片|未命名|新建|工作簿|工作表|文档` +
		`|\d{5,}|[(（]\d+[)）]`)
})

// telling returns the words of a file's name that may tell whose it is.
func telling(stem string) []string {
	words := strings.FieldsFunc(noise().ReplaceAllString(stem, " "), func(r rune) bool {
		return strings.ContainsRune(" _-+,.()[]、", notation.FoldRune(r))
	})
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"", "input", "timetable", "schedule", "calendar", "export", "download", "copy", "kebiao", "kb", "xskb",
			"img", "image", "screenshot", "mmexport", "classisland", "cses", "shiguang"}, strings.ToLower(strings.Trim(word, "0123456789")))
	})
}

// personIn returns the one word that is shaped like a Chinese person's name, if there is just one.
func personIn(words []string) string {
	people := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		runes := []rune(word)
		return len(runes) < 2 || len(runes) > 4 || strings.ContainsRune("班级届部组系院会社", runes[len(runes)-1]) ||
			slices.ContainsFunc(runes, func(r rune) bool { return !notation.IsHan(r) })
	})
	if len(people) != 1 {
		return ""
	}
	return people[0]
}
