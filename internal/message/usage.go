package message

// Choices that do not fit the timetables found.
var (
	OwnerAmbiguous = Text{"%q fits several timetables: %s", "%q 对应多份课表：%s"}
	OwnerNotFound  = Text{"no timetable is for %q; there are: %s", "没有 %q 的课表，现有：%s"}
	OwnerUnnamed   = Text{"no timetable is for %q: the file names no owner", "没有 %q 的课表：文件没有写明是谁的课表"}
)

// Faults in the command line.
var (
	SeeHelp        = Text{"see %s --help", "用法见 %s --help"}
	UnknownCommand = Text{"there is no command or file %q; did you mean %s?", "没有 %q 这个命令或文件，是不是想用 %s？"}
	UnknownTopic   = Text{"there is no command %q", "没有 %q 这个命令"}
	UnknownFlag    = Text{"unknown flag %s", "没有 %s 这个选项"}
	FlagNeedsValue = Text{"--%s needs a value", "--%s 后面需要一个值"}
	BadFlagValue   = Text{"--%s cannot be %q", "--%s 不能是 %q"}
	BadFlag        = Text{"--%s: %s", "--%s：%s"}
	FlagsConflict  = Text{"%s and %s cannot be used together", "%s 和 %s 不能同时使用"}
	NeedShell      = Text{"name one shell: %s", "请指定一种 shell：%s"}
	NeedInput      = Text{"name a timetable file, or - to read pasted text", "请指定课表文件，或用 - 读取粘贴的文字"}
	NotAlarm       = Text{"%q is not a whole number of minutes up to a week, like 15m, 1h or 0", "%q 不是有效的提前量，应写成 15m、1h 或 0（整分钟，最长一周）"}
	NotMakeup      = Text{"%q is not like 2026-10-10=2026-10-06", "%q 格式不对，应写成 2026-10-10=2026-10-06"}
	OneFormat      = Text{"-o %s takes one format; end it with / for a folder", "-o %s 只能写入一种格式；如果是文件夹，请以 / 结尾"}
	OneInput       = Text{"-o %s takes one input; end it with / for a folder", "-o %s 只能对应一个输入文件；如果是文件夹，请以 / 结尾"}
	OneTimetable   = Text{"-o %s takes one timetable; choose it with --only, or give a folder: %s", "-o %s 只能写入一份课表，请用 --only 选择，或改用文件夹：%s"}
	OddExtension   = Text{"the name %s says no format; add --to with one of %s, or end it with / for a folder", "从 %s 的扩展名看不出格式，请用 --to 指定（%s）；如果是文件夹，请以 / 结尾"}
	OutputIsInput  = Text{"%s is an input, and is never written over", "%s 是输入文件，不能覆盖"}
	NotTermFile    = Text{"%s is not written over, since it is no valid term file: %s", "%s 已存在且不是有效的学期文件，不能覆盖：%s"}
)
