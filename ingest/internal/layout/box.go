package layout

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Width is negative for the intersection of boxes that lie side by side.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height is negative for the intersection of boxes that lie one above the other.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Area is 0 for an empty box.
func (b Box) Area() float64 { return max(b.Width(), 0) * max(b.Height(), 0) }

// CenterX returns the horizontal middle.
func (b Box) CenterX() float64 { return (b.Left + b.Right) / 2 }

// CenterY returns the vertical middle.
func (b Box) CenterY() float64 { return (b.Top + b.Bottom) / 2 }

// Contains reports whether the point is in the box or on its edge.
func (b Box) Contains(x, y float64) bool {
	return x >= b.Left && x <= b.Right && y >= b.Top && y <= b.Bottom
}

// Union returns the smallest box around both.
func (b Box) Union(o Box) Box {
	return Box{min(b.Left, o.Left), min(b.Top, o.Top), max(b.Right, o.Right), max(b.Bottom, o.Bottom)}
}

// Intersect returns the part common to both.
func (b Box) Intersect(o Box) Box {
	return Box{max(b.Left, o.Left), max(b.Top, o.Top), min(b.Right, o.Right), min(b.Bottom, o.Bottom)}
}

// Inset moves every side inwards.
func (b Box) Inset(d float64) Box { return Box{b.Left + d, b.Top + d, b.Right - d, b.Bottom - d} }

// Sides returns the four sides as boxes of no thickness.
func (b Box) Sides() [4]Box {
	return [4]Box{
		{b.Left, b.Top, b.Right, b.Top}, {b.Left, b.Bottom, b.Right, b.Bottom},
		{b.Left, b.Top, b.Left, b.Bottom}, {b.Right, b.Top, b.Right, b.Bottom},
	}
}

func (b Box) holds(o Box) bool { return b.Contains(o.CenterX(), o.CenterY()) }
