package message

// TechnicalDetail sets off what a library or the system said, which is in English.
var TechnicalDetail = Text{"%s (%s)", "%s（技术细节：%s）"}

// What a reader found in a file that it refuses. The English is the reader's own.
var (
	FoundRTF         = Text{"an RTF document", "RTF 文档"}
	FoundRAR         = Text{"a RAR archive", "RAR 压缩包"}
	Found7z          = Text{"a 7z archive", "7z 压缩包"}
	FoundGzip        = Text{"a gzip archive", "gzip 压缩包"}
	FoundZip         = Text{"a zip archive", "zip 压缩包"}
	FoundWebArchive  = Text{"a Safari web archive or property list", "Safari 网页归档或属性列表"}
	FoundProgram     = Text{"a program", "可执行程序"}
	FoundBinary      = Text{"binary data, or text in an unknown encoding", "二进制数据，或编码不明的文字"}
	FoundCalendar    = Text{"an iCalendar file", "iCalendar 日历"}
	FoundJSON        = Text{"JSON data", "JSON 数据"}
	FoundXML         = Text{"XML data of an unknown kind", "种类不明的 XML 数据"}
	FoundXLSB        = Text{"an Excel binary workbook (.xlsb)", "Excel 二进制工作簿 .xlsb"}
	FoundOldExcel    = Text{"a workbook, chart or macro sheet of Excel 4 or older", "Excel 4 或更早版本的工作簿"}
	FoundOldWord     = Text{"a document of Word 95 or earlier", "Word 95 或更早版本的文档"}
	FoundSlides      = Text{"a PowerPoint presentation", "PowerPoint 演示文稿"}
	FoundOtherOffice = Text{"an Office file that is neither a workbook nor a document", "既不是表格也不是文档的 Office 文件"}
	FoundODS         = Text{"an OpenDocument spreadsheet (.ods)", "OpenDocument 表格 .ods"}
	FoundODT         = Text{"an OpenDocument text (.odt)", "OpenDocument 文档 .odt"}
	FoundODP         = Text{"an OpenDocument presentation or drawing", "OpenDocument 演示文稿或绘图"}
	FoundEbook       = Text{"an e-book (.epub)", "电子书 .epub"}
	FoundOFD         = Text{"an OFD document", "OFD 版式文档"}
	FoundIWork       = Text{"an Apple Numbers, Pages or Keynote document", "苹果 Numbers、Pages 或 Keynote 文稿"}
	FoundVisio       = Text{"a Visio drawing", "Visio 绘图"}
	FoundMail        = Text{"an Outlook message (.msg)", "Outlook 邮件 .msg"}
	FoundSVG         = Text{"SVG", "SVG 矢量图"}
	FoundAVIF        = Text{"AVIF", "AVIF 图片"}
	FoundOnlyChart   = Text{"it holds only a chart or SmartArt", "里面只有图表或 SmartArt 图形"}
	FoundOnlyPicture = Text{"it holds a picture and no text", "里面只有图片，没有文字"}
	FoundNoText      = Text{"it holds no text", "里面没有文字"}
	FoundBlankPage   = Text{"a web page with no text", "网页里没有文字，内容可能要由脚本加载"}
	FoundPicturePage = Text{"a web page that shows only pictures", "网页里只有图片"}
	FoundBlankPDF    = Text{"the PDF's pages are blank", "PDF 的每一页都是空白"}
	FoundScannedPDF  = Text{"the PDF has no readable text", "PDF 里没有可读取的文字"}
	FoundCutPDF      = Text{"the end of the PDF is missing", "PDF 缺少结尾，可能没有下载完"}
)
