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
