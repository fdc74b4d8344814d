package numfmt

// A Table holds the numbered formats of a workbook. The zero Table has the
// built-in ones.
type Table struct{ formats map[int]Format }

// Define gives a number to a format code.
func (t *Table) Define(id int, code string) {
	if t.formats == nil {
		t.formats = map[int]Format{}
	}
	t.formats[id] = Parse(code)
}

// Format returns the format that has a number.
func (t *Table) Format(id int) Format {
	if _, ok := t.formats[id]; !ok {
		t.Define(id, builtin(id))
	}
	return t.formats[id]
}
