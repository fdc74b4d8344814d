package export

func printFormats() []Format {
	return []Format{
		{Name: "pdf", Timed: true, suffix: ".pdf", write: writePDF, notes: pdfNotes},
		{Name: "docx", Timed: true, suffix: ".docx", write: writeDOCX, notes: docxNotes},
		{Name: "png", Timed: true, suffix: ".png", write: writePNG, notes: pngNotes},
	}
}
