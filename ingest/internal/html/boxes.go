package html

func (p *page) boxGrid(n, strip *node) *grid { return nil }
