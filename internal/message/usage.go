package message

// Choices that do not fit the timetables found.
var (
	OwnerAmbiguous = Text{"%q fits several timetables: %s", "%q 对应多份课表：%s"}
	OwnerNotFound  = Text{"no timetable is for %q; there are: %s", "没有 %q 的课表，现有：%s"}
	OwnerUnnamed   = Text{"no timetable is for %q: the file names no owner", "没有 %q 的课表：文件没有写明是谁的课表"}
)
