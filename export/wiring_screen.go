package export

func screenFormats() []Format { return nil }
