package export

func pageFormats() []Format {
	return []Format{
		{Name: "xlsx", Timed: true, suffix: ".xlsx", write: writeExcel},
		{Name: "html", Dated: true, Timed: true, suffix: ".html", write: writeHTML},
	}
}
