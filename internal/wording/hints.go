package wording

import "strings"

// Review items name the flags of convert that correct them. These functions name what does that elsewhere.

// ForSavedTerm rewords an item about the saved timetable.
func ForSavedTerm(text string) string {
	return strings.NewReplacer("请加 --no-holidays", "请用 kebiao term set --no-holidays", "--no-holidays", "kebiao term set --no-holidays",
		"--start", "kebiao term set --start", "--weeks", "kebiao term set --weeks",
		"--bells", "kebiao term bells", "--makeup", "kebiao term makeup", "--off", "kebiao term off").Replace(text)
}

// ForTool rewords an item about a document that the MCP tool schedule_convert read.
func ForTool(text string) string {
	return strings.NewReplacer("--start", "start", "--current-week", "currentWeek", "--weeks", "weeks", "--bells", "bells",
		"--no-holidays", "noHolidays", "--makeup", "makeup", "--off", "off", "--only", "only").Replace(text)
}

// ForTermRecord rewords an item about the saved timetable for an MCP client, which patches the term.
func ForTermRecord(text string) string {
	return strings.NewReplacer("请用 ", "请 patch 学期，用 ", "--start 或 --current-week", "weekOne", "--start", "weekOne", "--weeks", "endDate",
		"--bells", "periods", "请加 --no-holidays", "请把学期的 holidays 改为 none", "--makeup", "calendar", "--off", "calendar").Replace(text)
}
