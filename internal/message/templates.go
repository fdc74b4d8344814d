package message

// What is wrong with a user's Markdown or HTML template.
var (
	TemplateLine       = Text{"line %d of the template: %s (the line reads: %s)", "模板第 %d 行：%s（该行内容：%s）"}
	TemplateNoField    = Text{"there is no field .%s here", "这里没有 .%s 这个字段"}
	TemplateNoFunction = Text{"there is no function %s; a field's name begins with a dot", "没有 %s 这个函数；字段名要以点开头"}
	TemplateNoEnd      = Text{"an if, range, with or define still lacks its {{end}}", "还有 if、range、with 或 define 缺少对应的 {{end}}"}
	TemplateUnclosed   = Text{"{{ is not closed by }}", "{{ 缺少对应的 }}"}
	TemplateOpenTag    = Text{"the page ends inside a tag, a quote, a script or a style", "网页结束时还有标签、引号、脚本或样式没有闭合"}
	TemplateOther      = Text{"%s", "写法有误：%s"}
	TemplateNotUTF8    = Text{"the template is not UTF-8 text; save it again as UTF-8", "模板不是 UTF-8 文本，请用 UTF-8 编码另存"}
	TemplateEmpty      = Text{"the template is empty", "模板是空的"}
)

// The template command.
var (
	TemplateShort = Text{"Write out the built-in templates, to edit for --template", "导出内置模板，修改后可用于 --template"}
	TemplateUsage = Text{"kebiao template [%s]... [flags]", "kebiao template [%s]... [选项]"}
	TemplateNotes = Text{
		"With no format named, all are written. A file that differs is never replaced.",
		"不指定格式则全部导出。已有的文件如果内容不同，不会被覆盖。"}
	FlagTemplateOutput = Text{"`PATH` a folder (default: this one); for one format also a file, or -", "`路径` 文件夹（默认为当前文件夹）；只导出一种时也可以是文件或 -"}
	NoSuchTemplate     = Text{"there is no template for %s; choose from %s", "%s 没有模板，可选：%s"}
	OneTemplateOnly    = Text{"-o %s takes one template; name one of %s", "-o %s 只能写入一个模板，请指定其中之一：%s"}
	TemplateExists     = Text{"%s exists and differs, so nothing was written; choose another place with -o", "%s 已存在且内容不同，没有写入任何文件；请用 -o 另选位置"}
	TemplateWritten    = Text{"wrote %s", "已写入 %s"}
	TemplateHint       = Text{"Edit it, then run: kebiao convert INPUT --template %s", "修改之后运行：kebiao convert 课表文件 --template %s"}
)
