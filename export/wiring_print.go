package export

func printFormats() []Format { return nil }
