package export

func appFormats() []Format {
	return []Format{
		{Name: "wakeup", Dated: true, Timed: true, suffix: ".wakeup_schedule", write: writeWakeUp, notes: phoneNotes(wakeUpNotes), loading: wakeUpLoading()},
		{Name: "csv", Dated: true, suffix: ".csv", write: writeWakeUpCSV, notes: phoneNotes(wakeUpCSVNotes), loading: wakeUpCSVLoading()},
		{Name: "shiguang", Dated: true, Timed: true, suffix: ".shiguang.json", write: writeShiguang, notes: phoneNotes(shiguangNotes), loading: shiguangLoading()},
		{Name: "fullcalendar", Dated: true, Timed: true, suffix: ".fullcalendar.json", write: writeFullCalendar, notes: calendarNotes, loading: fullCalendarLoading()},
	}
}
