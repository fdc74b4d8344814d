package pipeline

func screenReaders() []scheduleFormat { return nil }
