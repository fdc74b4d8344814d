package export

import (
	"fmt"
	"image/color"
	"math"

	"kebiao/schedule"
)

// A colour marks one course. Black text and Ink are both legible on Fill.
type colour struct {
	// Hue is in degrees, for a writer that mixes shades of its own.
	Hue       int
	Fill, Ink rgb
}

// An rgb is an opaque [color.Color].
type rgb struct{ R, G, B uint8 }

func (c rgb) RGBA() (r, g, b, a uint32) { return color.RGBA{R: c.R, G: c.G, B: c.B, A: 255}.RGBA() }

// Hex returns the form 1F4E9E.
func (c rgb) Hex() string { return fmt.Sprintf("%02X%02X%02X", c.R, c.G, c.B) }

// neutralColour is for whatever is not a course.
var neutralColour = colour{Fill: rgb{0xEC, 0xEE, 0xF1}, Ink: rgb{0x37, 0x41, 0x51}}

// A palette gives each course's name a colour.
type palette map[string]colour

func (p palette) of(name string) colour {
	if c, ok := p[name]; ok {
		return c
	}
	return neutralColour
}

// coursePalette hands out colours in the order of the week, so that neighbours differ most.
func coursePalette(s *schedule.Schedule) palette {
	p := palette{}
	for _, m := range inWeekOrder(s) {
		if _, known := p[m.Name]; !known {
			p[m.Name] = nthColour(len(p))
		}
	}
	return p
}

// nthColour goes round hues that the eye tells apart, then round again, shifted and in another shade.
func nthColour(n int) colour {
	hues := [...]int{212, 28, 135, 335, 265, 52, 182, 2, 85, 300}
	shades := [...]struct{ saturation, lightness float64 }{{.85, .90}, {.55, .82}, {.35, .91}}
	round := n / len(hues)
	hue, shade := (hues[n%len(hues)]+round*13)%360, shades[round%len(shades)]
	return colour{Hue: hue, Fill: fromHSL(hue, shade.saturation, shade.lightness), Ink: fromHSL(hue, .65, .22)}
}

func fromHSL(hue int, saturation, lightness float64) rgb {
	channel := func(offset float64) uint8 {
		k := math.Mod(offset+float64(hue)/30, 12)
		return uint8(math.Round(255 * (lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1)))))
	}
	return rgb{channel(0), channel(8), channel(4)}
}
