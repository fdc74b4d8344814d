package picture_test

import (
	"fmt"
	"image"
	"strconv"
	"testing"

	"kebiao/ingest/internal/picture/picturetest"
)

// A card is a lesson on an app's screen. Days and periods count from 1.
type card struct {
	day, first, last int
	text             string
}

// An app draws the week as phones show it: cards with no rules between them.
type app struct {
	ground, ink, card, cardInk string
	// days are the headings, each with its date below.
	days []string
	// gap is the room around each card.
	gap float64
	// lunch puts a bar between periods 4 and 5.
	lunch bool
	cards []card
}

func (a app) draw(t testing.TB) *image.RGBA {
	const width, left, top, column, row, bar, size, periods = 560, 60, 190, 100, 84, 34, 18, 8
	c := picturetest.NewCanvas(t, width, 1020, a.ground)
	y := func(period int) float64 {
		if a.lunch && period > 4 {
			return float64(top + (period-1)*row + bar)
		}
		return float64(top + (period-1)*row)
	}
	c.Text("9:41", 24, 12, picturetest.FromLeft, size, a.ink)
	c.Text("第7周", width/2, 70, picturetest.Centred, 24, a.ink)
	c.Text("10⏎月", left/2, 136, picturetest.Centred, 16, a.ink)
	for i, day := range a.days {
		c.Text(fmt.Sprintf("%s⏎%d", day, 19+i), float64(left+i*column+column/2), 134, picturetest.Centred, size, a.ink)
	}
	for period := 1; period <= periods; period++ {
		c.Text(strconv.Itoa(period), left/2, y(period)+32, picturetest.Centred, size, a.ink)
	}
	if a.lunch {
		c.Box(0, y(5)-bar+2, width, bar-4, 0, "#e4e6ea")
		c.Text("午休", width/2, y(5)-bar+9, picturetest.Centred, 16, "#666666")
	}
	for _, k := range a.cards {
		x := float64(left + (k.day-1)*column)
		c.Box(x+a.gap, y(k.first)+a.gap, column-2*a.gap, y(k.last)+row-y(k.first)-2*a.gap, 5*a.gap, a.card)
		c.Text(k.text, x+a.gap+5, y(k.first)+a.gap+6, picturetest.FromLeft, size, a.cardInk)
	}
	for i, tab := range []string{"课表", "发现", "我的"} {
		c.Text(tab, float64(100+180*i), 980, picturetest.Centred, size, a.ink)
	}
	return c.RGBA
}

// tiles draws a school's timetable as rounded tiles on a coloured ground. A row of one cell runs across.
func tiles(t testing.TB, rows ...[]string) *image.RGBA {
	const column, row, gap = 130, 62, 8
	across := len(rows[0])
	c := picturetest.NewCanvas(t, 40+across*column, 40+len(rows)*row, "#cfe8f7")
	for r, cells := range rows {
		width := float64(column * across / len(cells))
		for k, text := range cells {
			x, y := 20+float64(k)*width, float64(20+r*row)
			c.Box(x, y, width-gap, row-gap, 14, "#ffffff")
			c.Text(text, x+(width-gap)/2, y+16, picturetest.Centred, 22, "#5d4037")
		}
	}
	return c.RGBA
}
