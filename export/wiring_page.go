package export

func pageFormats() []Format { return nil }
