package week

import (
	"regexp"
	"slices"
	"sync"

	"kebiao/ingest/internal/picture/lines"
)

var breakName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\P{Han}*([早午晚][间饭餐休]|[大小]?课间|眼保健?操|[早间]操|休息|放学|[上中下]午|晚上|傍晚)`)
})

// findBanners makes a row of each line that runs across the days between two
// periods, as 午休 does. It would otherwise be a lesson, or part of one.
func (f *Frame) findBanners() {
	left, right := f.xs[0], f.xs[len(f.days)]
	for i := len(f.labels) - 1; i >= 0; i-- {
		above := f.head.Bottom
		if i > 0 {
			above = f.labels[i-1].Bottom
		}
		between := slices.DeleteFunc(slices.Clone(f.text), func(l *lines.Line) bool {
			return l.CenterX() < left || l.CenterX() > right || l.Top < above || l.Bottom > f.labels[i].Top
		})
		for _, l := range between {
			row := slices.DeleteFunc(slices.Clone(f.text), func(o *lines.Line) bool { return !level(l.Box, o.Box) || o.CenterX() < left })
			if banner := f.asBanner(row); banner != nil {
				f.drop(func(o *lines.Line) bool { return slices.Contains(row, o) })
				f.labels = slices.Insert(f.labels, i, label{Line: banner})
				break
			}
		}
	}
}

// asBanner returns all the lines at one height as a label, or nil if they are lessons.
func (f *Frame) asBanner(row []*lines.Line) *lines.Line {
	slices.SortFunc(row, byLeft)
	banner := &lines.Line{Box: boxOf(row), Size: row[0].Size}
	for _, l := range row {
		banner.Chars = append(banner.Chars, l.Chars...)
	}
	text, n := string(banner.Folded()), len(f.days)
	centred := banner.Left < f.xs[(n+1)/2] && banner.Right > f.xs[n/2]-f.dayPitch()/2
	named := breakName().MatchString(text) && (centred || len(banner.Chars) <= 4) && !slices.ContainsFunc(row[1:], func(l *lines.Line) bool { return l.Text() == row[0].Text() })
	if wide := len(row) == 1 && banner.Width() > 1.2*f.widestColumn(); !named && !wide || !centred && f.walled(banner) {
		return nil
	}
	banner.Left = f.labels[0].Left
	banner.Right = min(banner.Left+float64(len(banner.Chars))*banner.Size, f.xs[0])
	banner.Rewrite(text, inferred)
	return banner
}

// walled reports whether a line has an edge on each side within its day.
func (f *Frame) walled(l *lines.Line) bool {
	_, left := nearest(f.edges.Upright, l.Left, l.Left-f.dayPitch(), l.Top, l.Bottom)
	_, right := nearest(f.edges.Upright, l.Right, l.Right+f.dayPitch(), l.Top, l.Bottom)
	return left && right
}
