package message

// Review items carry a Chinese message of their own, with more detail than
// these. The Chinese here serves where a hand-edited item has none.
var (
	ReviewStart       = Text{"the first day of term is not given; week 1 is estimated to begin on Monday %s. Correct it with --start or --current-week", "第1周周一估计为 %s。请用 --start 或 --current-week 更正"}
	ReviewWeeks       = Text{"the length of the term is not given, and is estimated at %d weeks. Correct it with --weeks", "学期长度估计为 %d 周。请用 --weeks 更正"}
	ReviewAllBells    = Text{"the bell times are not given, and are estimated. Correct them with --bells", "上下课时间是估计的。请用 --bells 更正"}
	ReviewSomeBells   = Text{"some times are not given, and are estimated: %s. Correct them with --bells", "部分时间是估计的：%s。请用 --bells 更正"}
	ReviewHolidays    = Text{"lessons on statutory holidays are left out: %s. Keep them with --no-holidays", "已跳过法定节假日的课：%s。若照常上课，请加 --no-holidays"}
	ReviewMakeupDay   = Text{"%[1]s is a statutory working day, and has no lessons until you say whose it takes: --makeup %[1]s=DATE", "%[1]s 是调休的工作日，没有安排补课。请用 --makeup %[1]s=被补的日期 指定"}
	ReviewHolidayData = Text{"the statutory holidays are not yet known for part of the term. Give them with --off", "学期中有一段时间的法定节假日还未公布。请用 --off 指定"}
	ReviewOutsideTerm = Text{"some lessons fall outside weeks 1 to %d, and are kept. Check --start and --weeks", "有些课不在第1至%d周之内，已保留。请检查 --start 和 --weeks"}
	ReviewClash       = Text{"%s and %s are at the same time", "%s与%s时间冲突"}

	ReviewUnreadText      = Text{"some text could not be read", "有文字未能识别"}
	ReviewUnplacedText    = Text{"some text belongs to no day or period", "有文字无法对应到星期或节次"}
	ReviewNoName          = Text{"a lesson has no course name", "有一节课没有课程名称"}
	ReviewOddName         = Text{"a course name looks wrong", "课程名称可能有误"}
	ReviewUnsureField     = Text{"a teacher, a room or another detail may be misread", "教师、教室等信息可能有误"}
	ReviewUnsureWeeks     = Text{"the weeks may be misread", "周次可能有误"}
	ReviewMissingWeeks    = Text{"a lesson names no weeks, though others do", "有一节课没有写明周次"}
	ReviewUnsurePeriods   = Text{"the periods may be misread", "节次可能有误"}
	ReviewPeriodMismatch  = Text{"a lesson's periods disagree with its place in the table", "节次与所在位置不一致"}
	ReviewCrossCheck      = Text{"two parts of the file disagree", "文件中有两处不一致"}
	ReviewStruckText      = Text{"some text is struck out", "有文字带删除线"}
	ReviewOmittedContent  = Text{"part of the file, such as a picture, could not be read", "文件中有图片等内容未能读取"}
	ReviewBellOrder       = Text{"the printed bell times are out of order or disagree; give the right ones with --bells", "上下课时间的顺序有误或互相矛盾，请用 --bells 更正"}
	ReviewOwnerUnknown    = Text{"it is not clear whose timetable this is", "无法确定这是谁的课表"}
	ReviewWeekList        = Text{"weeks and week_list disagree in the data file; weeks is used", "weeks 与 week_list 不一致，已按 weeks 处理"}
	ReviewBlocks          = Text{"each row is taken for a block (大节) of more than one period", "每一行按一个大节处理"}
	ReviewPeriodNumbering = Text{"the numbers of the periods are inferred, not printed", "节次编号是推断的"}
	ReviewOneWeekView     = Text{"the file shows a single week, so other weeks may differ", "文件只显示了一周，其他周可能不同"}
	ReviewDateYear        = Text{"the year of some dates is not printed, and is assumed; --start decides it", "有些日期的年份是推断的"}
	ReviewCancelled       = Text{"lessons marked as cancelled are left out", "标为停课的课已略去"}
	ReviewAlternateWeeks  = Text{"two courses in one place are taken to alternate, in odd and even weeks", "同一格的两门课按单双周轮换处理"}
	ReviewMarkedUnsure    = Text{"the file marks a value as still to be confirmed, and it is used as printed", "原表标了“待确认”的内容已照原样采用"}
	ReviewOtherDoubt      = Text{"something may be misread (%s); the report says more", "有一处可能读错（%s）"}
	ReviewOtherAssumption = Text{"something was assumed (%s); the report says more", "有一处按默认处理（%s）"}
)

// Places in a source.
var (
	PlacePage   = Text{"page %d", "第%d页"}
	PlaceSheet  = Text{`sheet "%s"`, "工作表「%s」"}
	PlaceTable  = Text{"table %d", "表格%d"}
	PlaceRow    = Text{"row %d", "第%d行"}
	PlaceLine   = Text{"line %d", "第%d行"}
	PlaceColumn = Text{"column %d", "第%d列"}
	Printed     = Text{`"%s"`, "「%s」"}
)
