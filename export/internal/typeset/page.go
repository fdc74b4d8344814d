package typeset

// A Box is a rectangle.
type Box struct{ X, Y, Width, Height float64 }

// Inset returns the box moved in from each edge.
func (b Box) Inset(by float64) Box { return Box{b.X + by, b.Y + by, b.Width - 2*by, b.Height - 2*by} }

// A Page is what is to be drawn: first the shapes, then the rules, then the labels.
type Page struct {
	Width, Height float64
	Shapes        []Shape
	Rules         []Rule
	Labels        []Label
}

// A Shape is a filled box whose corners have a radius.
type Shape struct {
	Box
	Radius float64
	Fill   Colour
}

// A Rule is a straight line along a box that has no width or no height.
type Rule struct {
	Box
	Weight float64
	Ink    Colour
}

// A Label is one line of text. Y is its baseline.
type Label struct {
	X, Y, Size float64
	Text       string
	Bold       bool
	Ink        Colour
}

// baseline is how far below the middle of its line a Chinese character stands, in ems.
const baseline = .38

// Write puts a paragraph at the top of a box, and returns the height that it took.
func (page *Page) Write(m Measure, p SetParagraph, in Box) float64 {
	for i, line := range p.Lines {
		label := Label{in.X, in.Y + ((float64(i)+.5)*Leading+baseline)*p.Size, p.Size, line, p.Bold, p.Ink}
		if p.Centred {
			label.X += (in.Width - m.Width(line, p.Bold)*p.Size) / 2
		}
		page.Labels = append(page.Labels, label)
	}
	return p.Height()
}

// DrawTable puts a whole table on the page, and returns its height.
func (page *Page) DrawTable(m Measure, t SetTable, x, y float64) float64 {
	return page.drawRows(m, t, 0, len(t.Rows), x, y)
}

// The weights of a table's rules.
const (
	ThinRule  = .5
	HeavyRule = 1.5
)

// drawRows draws the rows from first up to end, whose cells must lie within them, and returns their height.
func (page *Page) drawRows(m Measure, t SetTable, first, end int, x, y float64) float64 {
	whole := Box{x, y, sum(t.Widths), sum(t.Heights[first:end])}
	for i, c := range t.Cells {
		if c.Row < first || c.Row >= end {
			continue
		}
		box := Box{x + sum(t.Widths[:c.Col]), y + sum(t.Heights[first:c.Row]), t.Widths[c.Col], t.CellHeight(c)}
		if !t.Tiled {
			top := Rule{Box{box.X, box.Y, box.Width, 0}, ThinRule, RuleInk}
			if t.Rows[c.Row].Parted {
				top.Weight, top.Ink = HeavyRule, FaintInk
			}
			page.Rules = append(page.Rules, top)
		}
		for j, height := range t.PanelHeights(i) {
			box.Height = height
			page.fillPanel(t, t.Panels[i][j].Fill, box, j > 0, j+1 < len(t.Panels[i]))
			page.writePanel(m, t.Panels[i][j], box.Inset(t.Padding()))
			box.Y += height
		}
	}
	if !t.Tiled {
		for col := range len(t.Widths) + 1 {
			page.Rules = append(page.Rules, Rule{Box{x + sum(t.Widths[:col]), y, 0, whole.Height}, ThinRule, RuleInk})
		}
		page.Rules = append(page.Rules, Rule{Box{x, y + whole.Height, whole.Width, 0}, ThinRule, RuleInk})
	}
	return whole.Height
}

// TileGap is the room on each side of a tile, in ems.
const TileGap = .14

// fillPanel joins the panels of one cell into one tile, by squaring the corners where they meet.
func (page *Page) fillPanel(t SetTable, fill Colour, box Box, joinsAbove, joinsBelow bool) {
	if fill == (Colour{}) {
		return
	}
	if !t.Tiled {
		page.Shapes = append(page.Shapes, Shape{box, 0, fill})
		return
	}
	tile, half := box.Inset(TileGap*t.Size), box.Height/2
	page.Shapes = append(page.Shapes, Shape{tile, t.Size / 2, fill})
	if joinsAbove {
		page.Shapes = append(page.Shapes, Shape{Box{tile.X, box.Y, tile.Width, half}, 0, fill})
	}
	if joinsBelow {
		page.Shapes = append(page.Shapes, Shape{Box{tile.X, box.Y + half, tile.Width, half}, 0, fill})
	}
}

func (page *Page) writePanel(m Measure, p SetPanel, text Box) {
	text.Y += (text.Height - p.TextHeight()) / 2
	for _, paragraph := range p.Paragraphs {
		text.Y += page.Write(m, paragraph, text)
	}
}
