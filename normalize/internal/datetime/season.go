package datetime

import (
	"strings"
	"time"

	"kebiao/internal/notation"
)

// A Season is what a heading says of the part of each year in which something holds.
// From and Until are inclusive and written as month*100+day. An end that is not printed is zero.
type Season struct{ From, Until int }

// ReadSeason reads 5月1日-9月30日, 5.1-9.30, 10月-次年4月, 10月8日起 or 国庆节前.
func ReadSeason(printed string) Season {
	text := notation.Fold(printed)
	var edges []Season
	ends := false
	for i := 0; i < len(text); i++ {
		if notation.IsDigit(notation.At(text, i-1)) || !notation.IsDigit(text[i]) && !strings.ContainsRune("一二三四五六七八九十元劳国", text[i]) {
			continue
		}
		edge, n := scanEdge(text[i:])
		if n == 0 {
			continue
		}
		ends = words("前 之前 以前 止 为止").Scan(text[i+n:]) > 0 || strings.ContainsRune("至到", notation.At(text, i-1))
		edges, i = append(edges, edge), i+n-1
	}
	switch {
	case edges == nil:
		return Season{}
	case len(edges) > 1:
		return Season{edges[0].From, edges[1].Until}
	case ends:
		return Season{Until: edges[0].Until}
	}
	return Season{From: edges[0].From}
}

// scanEdge reads a day, a month or a holiday. It returns where a season that it begins begins, and where one that it ends ends.
func scanEdge(text []rune) (edge Season, n int) {
	if n = words("五一节 五一 劳动节").Scan(text); n > 0 {
		return Season{501, 430}, n
	}
	if n = words("国庆节 国庆 十一").Scan(text); n > 0 && notation.At(text, n) != '月' {
		return Season{1001, 930}, n
	}
	month, n := notation.ScanNumber(text)
	// The 5 of 5-9月 is a month too.
	_, next := notation.ScanNumber(text[min(n+1, len(text)):])
	sharesUnit := next > 0 && strings.ContainsRune("-至到", text[n]) && notation.At(text, n+1+next) == '月'
	d, width := scanDay(text, false)
	if width == 0 && !sharesUnit && (notation.At(text, n) != '-' || n == 2 && next == 2) {
		d, width = notation.ScanShortDate(text)
	}
	switch {
	case width > 0 && d.Month > 0:
		return Season{d.Month*100 + d.Day, d.Month*100 + d.Day}, width
	case month >= 1 && month <= 12 && (sharesUnit || notation.At(text, n) == '月'):
		const leapYear = 2000
		return Season{month*100 + 1, month*100 + time.Date(leapYear, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day()}, n
	}
	return Season{}, 0
}
