package pipeline

func appReaders() []scheduleFormat { return nil }
