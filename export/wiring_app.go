package export

func appFormats() []Format { return nil }
