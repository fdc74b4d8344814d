package flow

// Fields tracks the nested fields of a story. A field is an instruction,
// which is not shown, and then a result.
type Fields struct {
	inResult     []bool
	instructions int
}

// Begin starts a field's instruction.
func (f *Fields) Begin() {
	f.inResult = append(f.inResult, false)
	f.instructions++
}

// Separate starts the result of the innermost field.
func (f *Fields) Separate() {
	if n := len(f.inResult); n > 0 && !f.inResult[n-1] {
		f.inResult[n-1] = true
		f.instructions--
	}
}

// End ends the innermost field.
func (f *Fields) End() {
	f.Separate()
	f.inResult = f.inResult[:max(0, len(f.inResult)-1)]
}

// InInstruction reports whether the text that comes now is not shown.
func (f *Fields) InInstruction() bool { return f.instructions > 0 }

// AfterParagraph returns the state for the next paragraph. It forgets an
// open instruction, lest a field that never ends hide the rest of the story.
func (f *Fields) AfterParagraph() Fields {
	if f.InInstruction() {
		return Fields{}
	}
	return *f
}
