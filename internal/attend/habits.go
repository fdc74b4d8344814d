// Package attend plans absences and leave: it keeps what the user knows of
// each course's roll calls, estimates the risk of missing a lesson, and picks
// the lessons to free. It has nothing to do with signing in for someone else
// or with leave notes.
//
// The jsonschema tags are the descriptions that MCP clients read.
package attend

import "kebiao/schedule"

// A Method is how the roll is called.
type Method string

// The methods.
const (
	ByName   Method = "names"
	BySample Method = "sample"
	BySheet  Method = "sheet"
	ByApp    Method = "app"
	ByQuiz   Method = "quiz"
)

// Values implements [entity.Enum].
func (Method) Values() []string { return []string{"names", "sample", "sheet", "app", "quiz", unknown} }

// unknown takes back an earlier answer. It is stored as no answer.
const unknown = "unknown"

// A Frequency is how often the roll is said to be called.
type Frequency string

// The frequencies.
const (
	Never     Frequency = "never"
	Rarely    Frequency = "rarely"
	Sometimes Frequency = "sometimes"
	Often     Frequency = "often"
	Always    Frequency = "always"
)

// Values implements [entity.Enum].
func (Frequency) Values() []string {
	return []string{"never", "rarely", "sometimes", "often", "always", unknown}
}

// Strictness is the teacher's attitude to absences.
type Strictness string

// The attitudes.
const (
	Strict        Strictness = "strict"
	Understanding Strictness = "understanding"
	Lax           Strictness = "lax"
)

// Values implements [entity.Enum].
func (Strictness) Values() []string { return []string{"strict", "understanding", "lax", unknown} }

// Timing is when in a lesson the roll is called.
type Timing string

// AtStart is the only timing at which a lesson can be attended in part.
const AtStart Timing = "start"

// Values implements [entity.Enum].
func (Timing) Values() []string { return []string{"start", "end", "any", unknown} }

// A Verdict overrules what is recognised from a timetable's words.
type Verdict string

// The verdicts. Auto is stored as none.
const (
	Yes  Verdict = "yes"
	No   Verdict = "no"
	Auto Verdict = "auto"
)

// Values implements [entity.Enum].
func (Verdict) Values() []string { return []string{"yes", "no", "auto"} }

// Habits are what the user says of a course. An empty field is not known.
type Habits struct {
	Method     Method     `json:"method,omitempty" jsonschema:"点名方式：names 全班点名，sample 抽点，sheet 签到表，app 扫码或应用签到，quiz 随堂小测或交作业"`
	Frequency  Frequency  `json:"frequency,omitempty" jsonschema:"点名频率：never 从不，rarely 一学期两三次，sometimes 约三次课一次，often 多数课，always 每次"`
	Strictness Strictness `json:"strictness,omitempty" jsonschema:"老师的态度：strict 严抓，understanding 理解，lax 懒得管"`
	Timing     Timing     `json:"timing,omitempty" jsonschema:"何时点名：start 只在上课之初，end 临下课，any 不一定"`
	Allowed    *int       `json:"allowed,omitempty" jsonschema:"整个学期允许缺勤的次数。不要猜，问用户"`
	ClassSize  int        `json:"classSize,omitempty" jsonschema:"上课人数，用于估计抽点的比例"`
	Lab        Verdict    `json:"lab,omitempty" jsonschema:"是否实验课；默认 auto，按课程名、地点和备注识别"`
	Notes      *string    `json:"notes,omitempty" jsonschema:"备注，整段替换。不参与计算，其中的事实请同时填入其他字段"`
}

// A Roll is what the teacher did in one lesson.
type Roll string

// The rolls.
const (
	NoRoll     Roll = "none"
	FullRoll   Roll = "full"
	SampleRoll Roll = "sample"
	// UnknownRoll is a lesson of which the user cannot tell, and is not asked again.
	UnknownRoll Roll = unknown
)

// Values implements [entity.Enum].
func (Roll) Values() []string { return []string{"none", "full", "sample", unknown} }

// Presence is what the user did in one lesson.
type Presence string

// The presences. Only Caught counts against the allowance.
const (
	Present Presence = "present"
	Absent  Presence = "absent"
	Caught  Presence = "caught"
	Excused Presence = "excused"
)

// Values implements [entity.Enum].
func (Presence) Values() []string { return []string{"present", "absent", "caught", "excused"} }

// An Outcome is how one lesson went.
type Outcome struct {
	Roll  Roll     `json:"roll,omitempty" jsonschema:"none 没点名，full 查了全班（含签到、小测），sample 抽点，unknown 不清楚"`
	Named int      `json:"named,omitempty" jsonschema:"抽点了几个人"`
	Me    Presence `json:"me,omitempty" jsonschema:"本人：present 到课（默认），absent 没去且未被记，caught 被记缺勤，excused 已准假"`
}

// A Call is a lesson in the log.
type Call struct {
	Date schedule.Date `json:"date"`
	// Lesson tells apart a course's lessons on one day, also after the bells are corrected.
	Lesson string `json:"lesson"`
	Outcome
}

// A record is all that is stored of a course.
type record struct {
	Habits
	// Earlier counts the absences on record that the log lacks.
	Earlier    int                       `json:"earlier,omitempty"`
	MustAttend bool                      `json:"mustAttend,omitempty"`
	Exams      map[schedule.Date]Verdict `json:"exams,omitempty"`
	Log        []Call                    `json:"log,omitempty"`
	// Asked is set once the user was asked about the course on a terminal.
	Asked bool `json:"asked,omitempty"`
}

func (r *record) absences() int {
	n := r.Earlier
	for _, call := range r.Log {
		if call.Me == Caught {
			n++
		}
	}
	return n
}

// A Profile is what the user wants of a plan.
type Profile struct {
	Purpose     string   `json:"purpose,omitempty" jsonschema:"空出时间做什么，如自学、做项目、考证"`
	FreePerWeek *int     `json:"freePerWeek,omitempty" jsonschema:"每周想空出几次课（连堂算一次）"`
	Weeks       int      `json:"weeks,omitempty" jsonschema:"规划几周，默认 4"`
	Partial     *bool    `json:"partial,omitempty" jsonschema:"是否接受只上一部分（点名后离开），默认不接受"`
	MaxRisk     Level    `json:"maxRisk,omitempty" jsonschema:"能接受的最高风险，默认 medium"`
	Allowed     *int     `json:"allowed,omitempty" jsonschema:"学校规定的每门课允许缺勤次数，用于没有单独填写的课程"`
	SchoolNotes []string `json:"schoolNotes,omitempty" jsonschema:"学校的考勤规定和同学的经验，每条一项，追加保存。只随方案显示，不参与计算"`
}
