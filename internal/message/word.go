package message

// What is wrong with a user's Word template.
var (
	WordNotTemplate = Text{"the template is not a Word document that can be read; save it as .docx, with no password and no macros", "模板不是可以读取的 Word 文档，请另存为不带密码和宏的 .docx"}
	WordNoHolders   = Text{"the Word template has no placeholder such as {{.Grid}}; for a start, run: kebiao template docx", "Word 模板里没有 {{.Grid}} 这样的占位符；可以用 kebiao template docx 导出内置模板作参考"}
	WordNoSuchField = Text{"the Word template's {{%s}} is not a placeholder; there are %s, and cells such as {{周一 1}} and {{时间 1}}", "Word 模板里的 {{%s}} 不是有效的占位符，可用的有 %s，以及 {{周一 1}}、{{时间 1}} 这样的单元格"}
)
