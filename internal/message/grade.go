package message

// What is wrong with a mark, or may be.
var (
	GradeNotMark         = Text{"%q is not a mark: give 0 to 100 or a word such as 优秀, A- or 通过, or add the score that it counts as", "%q 不是有效的成绩。请填 0 到 100 的分数，或 优秀、A-、通过 等；其他写法请同时用 --score 给出折算的分数"}
	GradeLooksLikePoints = Text{"%s: %s counts as that much out of 100; for grade points, add the score that they count as", "「%s」的 %s 已按百分制计。如果这是绩点，请同时用 --score 给出折算的分数"}
)

// kebiao grade.
var (
	GradeShort    = Text{"Record marks, and show the credit-weighted average", "记录成绩和课程评价，计算学分加权平均分"}
	GradeUsage    = Text{"kebiao grade [COURSE [MARK]] [flags]", "kebiao grade [课程 [成绩]] [选项]"}
	GradeExamples = Text{
		"kebiao grade 高等数学 92 --credits 5\nkebiao grade 体育 良好 --rating 4 --comment \"good fun\"\nkebiao grade 英语 A- --score 88\nkebiao grade",
		"kebiao grade 高等数学 92 --credits 5\nkebiao grade 体育 良好 --rating 4 --comment 很有意思\nkebiao grade 英语 A- --score 88\nkebiao grade"}
	GradeNotes = Text{
		"A mark is 0 to 100, or a word. 优秀, 良好, 中等, 及格 and 不及格 count as 95, 85,\n75, 65 and 0, and letters from 98 for A+ to 60 for D; --score overrules that.\n通过, 不通过, 免修 and 缓考 are left out of the average.",
		"成绩可以是百分制分数，也可以是等级。优秀、良好、中等、及格、不及格分别按\n95、85、75、65、0 分计，字母从 A+ 的 98 分到 D 的 60 分；可用 --score 另定。\n通过、不通过、免修、缓考不计入平均分。"}

	FlagCredits    = Text{"`N` the course's credits", "`N` 这门课的学分"}
	FlagScore      = Text{"`N` what your school counts the mark as, out of 100", "`N` 学校把这个成绩折算成的百分制分数"}
	FlagRating     = Text{"`N` your rating of the course, 1 to 5", "`N` 你给这门课打几分，1 到 5"}
	FlagComment    = Text{"`TEXT` your comment on the course", "`文字` 你对这门课的评价"}
	FlagClearGrade = Text{"erase the course's mark, rating and comment", "清除这门课的成绩、评分和评价"}

	NotWholeNumber   = Text{"%q is not a whole number from %d to %d", "%q 不是 %d 到 %d 之间的整数"}
	GradeWhichCourse = Text{"name the course: kebiao grade COURSE [MARK]", "请指明课程：kebiao grade 课程 [成绩]"}
	GradeColumns     = Text{"Course|Credits|Mark|Counts as|Rating|Comment", "课程|学分|成绩|折算|评分|评价"}
	GradeAverage     = Text{"%s: the weighted average is %s (courses: %d, credits: %s).", "「%s」的加权平均分是 %s（%d 门课，%s 学分）。"}
	GradeNoAverage   = Text{"%s has no average until a course has both a mark that counts and credits.", "「%s」还没有平均分：没有哪门课既有可折算的成绩又有学分。"}
	GradeLeftOut     = Text{"Left out: %s.", "未计入：%s。"}
	GradeLackMark    = Text{"%d with no mark", "%d 门缺成绩"}
	GradeLackCredits = Text{"%d with no credits", "%d 门缺学分"}
	GradeUnscored    = Text{"%d with a mark that does not count", "%d 门的成绩不折算"}
)
