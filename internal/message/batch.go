package message

// The flags for batches and for single formats.
var (
	FlagJobs        = Text{"`N` work on N files at a time (default: one for each core)", "`N` 同时处理 N 个文件（默认为 CPU 核数）"}
	FlagClassIsland = Text{"`weekly|dated` ClassIsland plans by week, or booked by date", "`weekly|dated` ClassIsland 按周轮换，或逐日预定"}
	FlagCard        = Text{"`week|day|next` the PNG shows the week, one day or the next lesson", "`week|day|next` 图片显示整周、一天或下一节课"}
	FlagTemplate    = Text{"`FILE` your own Markdown, HTML or Word template", "`文件` 使用自己的 Markdown、网页或 Word 模板"}

	FlagNeedsFormat = Text{"%s has no effect unless --to includes %s", "%s 只对 %s 格式有效，请把它加到 --to 里"}
	TemplateOfWhat  = Text{"the name %s does not say which format the template is for; give it the extension of one of %s", "从 %s 的名称看不出是哪种格式的模板，请使用这些扩展名之一：%s"}
)

// Formats that fail, and what their users should know.
var (
	CauseAppFile = Text{"it is a %s file, but not a valid one", "这是 %s 格式的文件，但内容有误"}
	HintAppFile  = Text{"export it from the app again; if it was edited by hand, correct that place", "请在原应用中重新导出；如果手工改过，请改正这一处"}
	FormatFailed = Text{"%s could not be made: %s", "未能生成 %s：%s"}
	HeadNotes    = Text{"About the formats", "格式说明"}
	HeadLoad     = Text{"To load %s", "如何导入 %s"}
)

// Inputs that are folders, archives and addresses.
var (
	CauseNoFiles     = Text{"it holds no files to read", "里面没有可读取的文件"}
	HintNoFiles      = Text{"hidden files, Office's lock files and kebiao's own outputs are left out", "隐藏文件、Office 的临时文件和 kebiao 自己生成的文件不会读取"}
	CauseNotFetched  = Text{"the download failed", "下载失败"}
	HintNotFetched   = Text{"open the address in a browser, log in if need be, save the page or the file, and convert that", "请在浏览器中打开这个网址（必要时先登录），保存网页或文件后再转换"}
	BadAddress       = Text{"this is not a valid address", "网址格式不对"}
	ServerAnswered   = Text{"the server answered %d %s", "服务器返回 %d %s"}
	TooManyRedirects = Text{"over %d redirects", "跳转超过 %d 次"}
	InsecureRedirect = Text{"it redirects from https to an unencrypted address", "从 https 跳转到了不加密的网址"}
	DownloadTooSlow  = Text{"not finished in %d seconds", "%d 秒内没有完成"}
)

// Outputs that cannot be written.
var (
	CauseDiskFull    = Text{"the disk is full", "磁盘空间不足"}
	HintDiskFull     = Text{"free some space, or choose another disk with -o; the old files are unchanged", "请清理磁盘，或用 -o 换到其他磁盘；原有文件没有改动"}
	CauseNotWritable = Text{"the place is read-only, or is not yours to write in", "这个位置是只读的，或没有写入权限"}
	HintNotWritable  = Text{"choose another folder with -o, or move the timetable to a folder of your own; the old files are unchanged", "请用 -o 换一个文件夹，或把课表移到自己的文件夹；原有文件没有改动"}
	CauseInUse       = Text{"it is open in another program", "它正被其他程序打开"}
	HintInUse        = Text{"close it in Excel, WPS or whatever shows it, and try again; the old files are unchanged", "请在 Excel、WPS 等程序中关闭它，然后重试；原有文件没有改动"}
	CauseNotFolder   = Text{"the path leads through something that is no folder", "路径中有一段不是文件夹"}
	HintNotFolder    = Text{"choose another folder with -o", "请用 -o 换一个文件夹"}
	MoreUnwritten    = Text{"%d more timetables could not be written either", "另有 %d 份课表同样未能写入"}
)

// Opening what was written.
var (
	CauseNotOpened = Text{"%s was written, but could not be opened", "%s 已经生成，但未能打开"}
	HintNotOpened  = Text{"open it yourself, or import it from within the app", "请手动打开，或在应用里导入"}
)

// Regrouping.
var (
	FlagBy    = Text{"`teacher` one timetable for each teacher, with the classes taught", "`teacher` 按教师重排，每位教师一份课表，注明所教班级"}
	FlagMerge = Text{"make one timetable of all the inputs", "把所有输入合并成一份课表"}

	MergeWhich      = Text{"one input holds the timetables of several owners; choose with --only whose to merge: %s", "有一个文件包含多个班级或多人的课表，请用 --only 选择要合并哪些：%s"}
	CauseNoTeachers = Text{"no lesson names its teacher", "没有哪节课写明了教师"}
	HintNoTeachers  = Text{"--by teacher needs the teachers in the cells or in a list beside them; or add them to the Data-*.json files, and convert those", "--by teacher 需要单元格或任课表里有教师姓名；也可以先在 Data-*.json 里补上教师，再转换这些文件"}
	MadeOfInputs    = Text{"%d inputs regrouped", "由 %d 个文件重排"}

	ReviewMissingInput = Text{"an input could not be read, so its lessons are missing", "有文件未能读取，缺少其中的课"}
	ReviewMixedTerms   = Text{"timetables of different semesters or time zones were combined", "合在一起的课表不属于同一学期或时区"}
	ReviewMixedBells   = Text{"the combined timetables switch their bells differently; those of the first are used", "合在一起的课表调整作息的方式不同，沿用了第一份的"}
	ReviewNoTeacher    = Text{"lessons that name no teacher are in nobody's timetable; the report lists them", "没有写明教师的课不在任何一份课表里，详见报告"}
	ReviewJointClasses = Text{"several classes have it at once, which is taken for a joint lesson; it may be a clash, or two teachers of one name", "几个班同时上这节课，已按合班处理；也可能是冲突或教师同名"}
	ReviewTwoPlaces    = Text{"the teacher has it in two places at once; it may be a clash, or two teachers of one name", "教师同时在两处上这门课；可能是冲突或教师同名"}
)

// The course of a batch, and its summing up.
var (
	Downloading = Text{"Downloading", "正在下载"}
	Reading     = Text{"Reading", "正在读取"}
	Writing     = Text{"Writing", "正在生成"}
	Interrupted = Text{"interrupted; the files that were written are complete", "已中断；已经生成的文件都是完整的"}
	NotReached  = Text{"interrupted before its turn", "转换被中断，尚未生成"}

	StandsIn          = Text{"the data file %s is used in place of %s; delete it to read the original again", "使用了数据文件 %s，而不是 %s；删除它即可重新读取原件"}
	IsDuplicate       = Text{"a duplicate of %s", "与 %s 重复"}
	HasRival          = Text{"%s has the same owner but other lessons", "与 %s 属于同一人或同一班级，但课程不同"}
	OtherSemester     = Text{"it is for semester %s, not %s", "学期不同：这是 %s 学期的课表，而不是 %s"}
	HolidaysInReports = Text{"lessons on statutory holidays are left out; each report has the dates. Keep them with --no-holidays", "已跳过法定节假日的课，日期见各自的报告。若照常上课，请加 --no-holidays"}
	HasDoubts         = Text{"doubts: %d; the first: %s", "存疑 %d 处，第一处：%s"}
	BatchDone         = Text{"inputs: %d; timetables written: %d; to check: %d; failed: %d", "共 %d 个文件，生成 %d 份课表，%d 份需要核对，%d 个出错"}
	SeeBatchReport    = Text{"%s. See %s", "%s。详见 %s"}
)
