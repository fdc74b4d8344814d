// Package ocr is the contract between the picture reader and the engines that
// find and read lines of text.
package ocr

import "image"

// An Engine finds and reads text. Finding is apart from reading so that the
// caller can split lines at the edges of cells, and skip what is decoration.
// It is safe for concurrent use.
type Engine interface {
	// Detect returns the lines of text in a picture.
	Detect(picture *image.RGBA) ([]Quad, error)
	// Recognize reads upright pictures of one line each, and returns a Text for each.
	Recognize(lines []*image.RGBA) ([]Text, error)
}

// A Quad is the corners of a line of text in pixels, clockwise from the top left.
type Quad [4]Point

// A Point is a place in a picture.
type Point struct{ X, Y float64 }

// A Text is the characters of one line, from left to right.
type Text []Char

// A Char is one recognized character.
type Char struct {
	Rune rune
	// Centre is its place as a fraction of the line's width.
	Centre float64
	// Confidence runs from 0 to 1.
	Confidence float64
	// RunnerUp is the next likeliest character, or 0, with its own confidence.
	RunnerUp           rune
	RunnerUpConfidence float64
}
