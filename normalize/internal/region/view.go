package region

import "slices"

// A view is a sheet seen as it is, or with rows and columns exchanged. All
// grids are read with their weekdays across the top of some view.
type view struct {
	*sheet
	// down is the dimension of the sheet that the view's rows run along.
	down int
}

func (v view) turned() view      { return view{v.sheet, 1 - v.down} }
func (v view) rows() int         { return v.size[v.down] }
func (v view) cols() int         { return v.size[1-v.down] }
func (v view) top(b *box) int    { return b.from[v.down] }
func (v view) bottom(b *box) int { return b.to[v.down] }
func (v view) left(b *box) int   { return b.from[1-v.down] }
func (v view) right(b *box) int  { return b.to[1-v.down] }

func (v view) at(row, col int) *box {
	if row < 0 || col < 0 || row >= v.rows() || col >= v.cols() {
		return nil
	}
	if v.down == 1 {
		row, col = col, row
	}
	return v.grid[row*v.size[1]+col]
}

// across returns the boxes that touch a row between two columns.
func (v view) across(row, from, to int) []*box {
	var boxes []*box
	for col := from; col < min(to, v.cols()); col++ {
		if b := v.at(row, col); b != nil {
			boxes, col = append(boxes, b), v.right(b)-1
		}
	}
	return boxes
}

// starting returns the unused boxes that begin in a row between two columns.
func (v view) starting(row, from, to int) []*box {
	return slices.DeleteFunc(v.across(row, from, to), func(b *box) bool { return b.used || v.top(b) != row })
}

// below returns the boxes in a header's first column, down to a row.
func (v view) below(head *box, end int) []*box {
	return v.turned().across(v.left(head), v.bottom(head), end)
}
