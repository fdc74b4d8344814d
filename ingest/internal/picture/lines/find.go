package lines

import (
	"cmp"
	"image"
	"slices"

	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/raster"
)

// hanHeight is how much of an em the ink of Chinese text fills.
const hanHeight = 0.92

// faintest is the least contrast that text can have.
const faintest = 14

// A Strip is the tight box around one line of text.
type Strip struct {
	image.Rectangle
	// detected is set if the engine, too, took it for text.
	detected bool
	contrast int
}

func (s Strip) with(other Strip) Strip {
	return Strip{s.Union(other.Rectangle), s.detected || other.detected, max(s.contrast, other.contrast)}
}

// UsualEm measures the text in the engine's boxes. It is 0 if they are blank.
func UsualEm(planes raster.Planes, boxes []image.Rectangle) float64 {
	var heights histogram
	for _, box := range boxes {
		rows, _ := inkIn(planes, box).profiles(box)
		if bands := strata(rows); len(bands) > 0 {
			tallest := slices.MaxFunc(bands, func(a, b span) int { return a.length() - b.length() })
			heights.add(uint8(min(tallest.length(), 255)), min(box.Dx()/box.Dy()+1, 6))
		}
	}
	if heights.total == 0 {
		return 0
	}
	return max(float64(heights.quantile(0.6))/hanHeight, 6)
}

type finder struct {
	planes raster.Planes
	edges  *edges.Map
	em     float64
}

// Find returns the lines of text, each within one cell, from the top.
func Find(planes raster.Planes, boxes []image.Rectangle, found *edges.Map, em float64) []Strip {
	f := finder{planes, found, em}
	var strips []Strip
	for _, box := range boxes {
		strips = append(strips, f.stripsIn(box, true)...)
	}
	known := slices.Clip(strips)
	// Compression leaves a pale echo around text.
	isEcho := func(s Strip) bool {
		return slices.ContainsFunc(known, func(k Strip) bool {
			return 3*s.contrast < k.contrast && k.Inset(-int(max(0.6*em, 8))).Overlaps(s.Rectangle)
		})
	}
	for _, box := range f.leftovers(known) {
		strips = append(strips, slices.DeleteFunc(f.stripsIn(box, false), isEcho)...)
	}
	strips = slices.DeleteFunc(stackStrokes(f.merge(strips), f.em), func(s Strip) bool { return !f.couldBeText(s) })
	strips = slices.DeleteFunc(slices.Clone(strips), func(s Strip) bool {
		return !s.detected && slices.ContainsFunc(strips, func(o Strip) bool { return o.detected && o.Inset(1).Overlaps(s.Rectangle) })
	})
	for i := range strips {
		f.takeInDashes(&strips[i], strips)
	}
	return strips
}

// takeInDashes stretches a strip over a dash at either end, which the engine's
// box tends to miss. Without it, weeks that wrap as 1- and 16 are 116.
func (f *finder) takeInDashes(s *Strip, others []Strip) {
	reach := int(0.7 * f.em)
	around := image.Rect(s.Min.X-reach, s.Min.Y-1, s.Max.X+reach, s.Max.Y+1).Intersect(f.planes[0].Bounds())
	wide := sample{Strip: Strip{Rectangle: around}, ink: inkIn(f.planes, around)}
	for _, b := range wide.blobs() {
		gap, off := max(b.Min.X-s.Max.X, s.Min.X-b.Max.X), b.Min.Y+b.Max.Y-s.Min.Y-s.Max.Y
		if gap >= 0 && 2*gap < reach && b.Dx() >= max(3, 2*b.Dy()) && 2*abs(off) < s.Dy() && b.Min.X > around.Min.X && b.Max.X < around.Max.X &&
			!slices.ContainsFunc(others, func(o Strip) bool { return o.Overlaps(b) }) {
			s.Rectangle = s.Union(b)
		}
	}
}

func (f *finder) couldBeText(s Strip) bool {
	w, h := float64(s.Dx())/f.em, float64(s.Dy())/f.em
	isDash := w > 0.55 && w < 1.5 && h < 0.3
	return isDash || h >= 0.4 && s.Dy() >= 5 && (s.detected || h < 2.2)
}

// stripsIn returns the lines in a rough box.
func (f *finder) stripsIn(box image.Rectangle, detected bool) []Strip {
	var strips []Strip
	for _, room := range f.rooms(box) {
		k := inkIn(f.planes, room)
		if float64(k.contrast) < faintest+4*f.edges.Noise {
			continue
		}
		room = f.withinWalls(k, room)
		k.clearCorners(f.em)
		rows, _ := k.profiles(room)
		for _, band := range f.bands(rows, room, box) {
			part := image.Rect(room.Min.X, room.Min.Y+band.from, room.Max.X, room.Min.Y+band.to)
			_, columns := k.profiles(part)
			for _, word := range spans(columns, int(1.2*max(f.em, float64(band.length())))) {
				tight := image.Rect(part.Min.X+word.from, part.Min.Y, part.Min.X+word.to, part.Max.Y)
				own, _ := k.profiles(tight)
				filled := spans(own, len(own))[0]
				tight.Min.Y, tight.Max.Y = part.Min.Y+filled.from, part.Min.Y+filled.to
				strips = append(strips, Strip{tight, detected, k.contrast})
			}
		}
	}
	return strips
}

// withinWalls takes off the sides of a room that are inked from top to bottom.
// They are what is left of a rule or of a card's border, and would be read as brackets.
func (f *finder) withinWalls(k ink, room image.Rectangle) image.Rectangle {
	_, columns := k.profiles(room)
	reach := int(0.45 * f.em)
	if float64(room.Dy()) < 1.2*f.em || len(columns) < 3*reach {
		return room
	}
	inner := room
	for i := range reach {
		if columns[i] == room.Dy() {
			inner.Min.X = room.Min.X + i + 1
		}
		if columns[len(columns)-1-i] == room.Dy() {
			inner.Max.X = room.Max.X - i - 1
		}
	}
	return inner
}

// rooms cuts a box at the lines that cross it.
func (f *finder) rooms(box image.Rectangle) []image.Rectangle {
	var rooms []image.Rectangle
	for _, across := range f.between(box, edges.UprightMark) {
		column := image.Rect(box.Min.X+across.from, box.Min.Y, box.Min.X+across.to, box.Max.Y)
		parts := f.between(column, edges.LevelMark)
		// A rule that shows through a card runs through the middle of its text.
		if len(parts) == 2 && float64(box.Dy()) < 2*f.em && float64(max(parts[0].length(), parts[1].length())) < 0.75*f.em {
			parts = []span{{parts[0].from, parts[1].to}}
		}
		for _, down := range parts {
			rooms = append(rooms, f.regain(image.Rect(column.Min.X, box.Min.Y+down.from, column.Max.X, box.Min.Y+down.to), box))
		}
	}
	return rooms
}

// between returns the ranges of a box that lines of one kind leave free.
func (f *finder) between(box image.Rectangle, mark uint8) []span {
	free, length := make([]int, box.Dy()), box.Dx()
	if mark == edges.UprightMark {
		free, length = make([]int, box.Dx()), box.Dy()
	}
	for i := range free {
		free[i] = (length + 1) / 2
	}
	for y := range box.Dy() {
		for x, marks := range f.edges.Marks.Row(box.Min.Y + y)[box.Min.X:box.Max.X] {
			if marks&mark != 0 && mark == edges.UprightMark {
				free[x]--
			} else if marks&mark != 0 {
				free[y]--
			}
		}
	}
	return slices.DeleteFunc(spans(free, 0), func(s span) bool { return s.length() < max(4, int(0.3*f.em)) })
}

// regain gives a room back the pixels beside a line that still show its ground,
// for text that touches the line.
func (f *finder) regain(room, limit image.Rectangle) image.Rectangle {
	if room == limit {
		return room
	}
	inner := inkIn(f.planes, room)
	palest := slices.Index(inner.Pix, slices.Min(inner.Pix))
	ground := int(f.planes[0].Row(room.Min.Y + palest/inner.W)[room.Min.X+palest%inner.W])
	showsGround := func(side image.Rectangle) bool {
		plain := 0
		for y := side.Min.Y; y < side.Max.Y && side.In(limit); y++ {
			for _, v := range f.planes[0].Row(y)[side.Min.X:side.Max.X] {
				if 5*abs(int(v)-ground) < inner.contrast {
					plain++
				}
			}
		}
		return 4*plain > side.Dx()*side.Dy()
	}
	for range 2 {
		if side := image.Rect(room.Min.X-1, room.Min.Y, room.Min.X, room.Max.Y); showsGround(side) {
			room = room.Union(side)
		}
		if side := image.Rect(room.Max.X, room.Min.Y, room.Max.X+1, room.Max.Y); showsGround(side) {
			room = room.Union(side)
		}
		if side := image.Rect(room.Min.X, room.Min.Y-1, room.Max.X, room.Min.Y); showsGround(side) {
			room = room.Union(side)
		}
		if side := image.Rect(room.Min.X, room.Max.Y, room.Max.X, room.Max.Y+1); showsGround(side) {
			room = room.Union(side)
		}
	}
	return room
}

// strata cuts a profile of rows where it is empty or nearly so.
func strata(rows []int) []span {
	var list []span
	for _, s := range spans(rows, 0) {
		sum := 0
		for _, n := range rows[s.from:s.to] {
			sum += n
		}
		for y, mean := s.from+1, sum/s.length(); y < s.to-1; y++ {
			if 4*rows[y] <= mean && rows[y] <= rows[y-1] && rows[y] < rows[y+1] {
				list, s.from = append(list, span{s.from, y + 1}), y+1
			}
		}
		list = append(list, s)
	}
	return list
}

// bands groups the strata of a room into lines, leaving out the slivers of
// neighbouring lines that the box cuts through.
func (f *finder) bands(rows []int, room, box image.Rectangle) []span {
	parts := strata(rows)
	if len(parts) > 1 {
		tallest := slices.MaxFunc(parts, func(a, b span) int { return a.length() - b.length() })
		parts = slices.DeleteFunc(parts, func(s span) bool {
			cut := room.Min.Y+s.from == box.Min.Y || room.Min.Y+s.to == box.Max.Y
			return cut && 5*s.length() < 4*tallest.length()
		})
	}
	for {
		best, narrowest := -1, len(rows)
		for i := 1; i < len(parts); i++ {
			a, b := parts[i-1], parts[i]
			gap, room := b.from-a.to, 1.08
			if gap <= 1 && 3*min(a.length(), b.length()) < max(a.length(), b.length()) {
				room = 1.3
			}
			if gap < narrowest && float64(b.to-a.from) <= room*max(f.em, float64(max(a.length(), b.length()))) {
				best, narrowest = i, gap
			}
		}
		if best < 0 {
			return parts
		}
		parts[best-1].to = parts[best].to
		parts = slices.Delete(parts, best, best+1)
	}
}

// leftovers returns rough boxes around the ink that is neither a known line of text nor a rule.
func (f *finder) leftovers(known []Strip) []image.Rectangle {
	marks := raster.Outline(f.planes[0], faintest+4+int(8*f.edges.Noise))
	for i, m := range f.edges.Marks.Pix {
		if m != 0 {
			marks.Fill(image.Rect(-1, -1, 2, 2).Add(image.Pt(i%marks.W, i/marks.W)), 0)
		}
	}
	for _, s := range known {
		marks.Fill(s.Inset(-2), 0)
	}
	// The strokes of 二 and 三 do not touch.
	reach := int(0.3 * f.em)
	grown := raster.NewPlane(marks.W, marks.H)
	for _, b := range raster.Blobs(marks, 0) {
		if size := float64(max(b.Dx(), b.Dy())); size >= max(4, 0.3*f.em) && float64(b.Dy()) < 4*f.em && !f.isCorner(b) {
			if 3*b.Dy() < b.Dx() {
				b.Min.Y, b.Max.Y = b.Min.Y-reach, b.Max.Y+reach
			}
			grown.Fill(b.Inset(-1), 1)
		}
	}
	boxes := slices.DeleteFunc(raster.Blobs(grown, reach), func(b image.Rectangle) bool { return float64(b.Dy()) > 8*f.em })
	// A wallpaper yields any number of them; the likeliest are as high as the text.
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return abs(a.Dy()-int(f.em)) - abs(b.Dy()-int(f.em)) })
	return boxes[:min(len(boxes), 150+len(known))]
}

// isCorner reports whether a small blob lies between the ends of two lines, as a card's rounded corner does.
func (f *finder) isCorner(b image.Rectangle) bool {
	if float64(max(b.Dx(), b.Dy())) > f.em {
		return false
	}
	var seen uint8
	around := b.Inset(-3).Intersect(f.edges.Marks.Bounds())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for _, m := range f.edges.Marks.Row(y)[around.Min.X:around.Max.X] {
			seen |= m
		}
	}
	return seen == edges.LevelMark|edges.UprightMark
}

// merge joins the strips that are parts of one line.
func (f *finder) merge(strips []Strip) []Strip {
	slices.SortStableFunc(strips, func(a, b Strip) int { return cmp.Compare(a.Min.X, b.Min.X) })
	var merged []Strip
	for _, s := range strips {
		if i := slices.IndexFunc(merged, func(left Strip) bool { return f.continues(left, s) }); i >= 0 {
			merged[i] = merged[i].with(s)
		} else {
			merged = append(merged, s)
		}
	}
	slices.SortStableFunc(merged, func(a, b Strip) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	return merged
}

func (f *finder) continues(left, right Strip) bool {
	top, bottom := max(left.Min.Y, right.Min.Y), min(left.Max.Y, right.Max.Y)
	low, high := min(left.Dy(), right.Dy()), max(left.Dy(), right.Dy())
	if 10*(bottom-top) < 7*low || float64(right.Min.X-left.Max.X) > 0.6*max(float64(high), 0.8*f.em) {
		return false
	}
	if left.Max.X > right.Min.X {
		return true
	}
	gap := image.Rect(left.Max.X-1, top, right.Min.X+1, bottom)
	return float64(high) < 1.6*max(float64(low), f.em) && edges.Cover(f.edges.Upright, float64(gap.Min.X), float64(gap.Max.X), float64(top), float64(bottom)) < 0.5
}
