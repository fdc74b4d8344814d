package raster

import "image"

// Outline marks the pixels where brightness changes by at least the threshold.
// It traces text of any colour on any ground, in any light.
func Outline(luma Plane, threshold int) Plane {
	marks := NewPlane(luma.W, luma.H)
	Each(max(luma.H-2, 0), func(i int) {
		above, row, below, out := luma.Row(i), luma.Row(i+1), luma.Row(i+2), marks.Row(i+1)
		for x := 1; x < len(row)-1; x++ {
			low, high := min(above[x], below[x], row[x-1], row[x], row[x+1]), max(above[x], below[x], row[x-1], row[x], row[x+1])
			if int(high-low) >= threshold {
				out[x] = 1
			}
		}
	})
	return marks
}

// Blobs returns the box of each group of marked pixels that touch, or that have
// at most gap pixels between them in a row.
func Blobs(marks Plane, gap int) []image.Rectangle {
	var runs []image.Rectangle
	var sets Sets
	above := 0
	for y := range marks.H {
		row, first := marks.Row(y), len(runs)
		for x := 0; x < len(row); x++ {
			if row[x] == 0 {
				continue
			}
			start, end := x, x+1
			for ; x < len(row) && x <= end+gap; x++ {
				if row[x] != 0 {
					end = x + 1
				}
			}
			x = end
			runs = append(runs, image.Rect(start, y, end, y+1))
			own := sets.Add()
			for above < first && runs[above].Max.X < start {
				above++
			}
			for i := above; i < first && runs[i].Min.X <= end; i++ {
				sets.Join(i, own)
			}
		}
		above = first
	}
	var blobs []image.Rectangle
	for i, run := range runs {
		root := sets.Root(i)
		runs[root] = runs[root].Union(run)
	}
	for i, run := range runs {
		if sets.Root(i) == i {
			blobs = append(blobs, run)
		}
	}
	return blobs
}

// Sets are groups of numbered things, which can be joined.
type Sets []int

// Add makes a group of one new thing, and returns its number.
func (s *Sets) Add() int {
	*s = append(*s, len(*s))
	return len(*s) - 1
}

// Root returns the lowest number in a thing's group.
func (s Sets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join makes one group of those of two things.
func (s Sets) Join(i, j int) {
	i, j = s.Root(i), s.Root(j)
	s[max(i, j)] = min(i, j)
}
