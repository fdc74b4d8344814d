package ppocr

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"kebiao/ingest/internal/ocr"
	"kebiao/internal/onnx"
)

// The size of the recognizer's input.
const (
	lineHeight = 48
	leastWidth = 16
	// mostWidth bounds the memory for one line; a longer one is squeezed.
	mostWidth = 6400
	// stepWidth is the width that each of the model's answers stands for.
	stepWidth = 8
)

// blank is the class that parts two characters.
const blank = 0

// Recognize reads upright pictures of one line each, on all cores.
func (e *Engine) Recognize(lines []*image.RGBA) ([]ocr.Text, error) {
	texts, errs := make([]ocr.Text, len(lines)), make([]error, len(lines))
	// With the longest first, no core is left to finish a long one alone.
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return lineWidth(lines[b]) - lineWidth(lines[a]) })
	var running sync.WaitGroup
	for _, i := range order {
		if lines[i].Bounds().Empty() {
			continue
		}
		e.cores <- struct{}{}
		running.Go(func() {
			defer func() { <-e.cores }()
			texts[i], errs[i] = e.recognize(lines[i])
		})
	}
	running.Wait()
	return texts, cmp.Or(errs...)
}

func lineWidth(line *image.RGBA) int {
	size := line.Bounds().Size()
	steps := math.Round(float64(size.X) * lineHeight / float64(max(size.Y, 1)) / stepWidth)
	return min(max(int(steps)*stepWidth, leastWidth), mostWidth)
}

func (e *Engine) recognize(line *image.RGBA) (text ocr.Text, err error) {
	err = e.recognizer.Run(resample(line, image.Pt(lineWidth(line), lineHeight)).tensor(), func(out onnx.Tensor) error {
		if len(out.Shape) != 3 || out.Shape[2] != int64(len(e.alphabet)) {
			return fmt.Errorf("the recognition model gave the shape %v for %d characters", out.Shape, len(e.alphabet))
		}
		text = decode(out.Data, e.alphabet)
		return nil
	})
	return text, err
}

// decode takes the likeliest class at each step. A run of one class is one
// character, which is as sure as its surest step.
func decode(likelihoods []float32, alphabet []rune) ocr.Text {
	steps := slices.Collect(slices.Chunk(likelihoods, len(alphabet)))
	classes := make([]int, len(steps))
	for i, step := range steps {
		classes[i] = likeliest(step, 0, -1)
	}
	var text ocr.Text
	for from, to := 0, 0; from < len(steps); from = to {
		class, surest := classes[from], steps[from]
		for ; to < len(steps) && classes[to] == class; to++ {
			if steps[to][class] > surest[class] {
				surest = steps[to]
			}
		}
		if class == blank {
			continue
		}
		second := likeliest(surest, blank+1, class)
		text = append(text, ocr.Char{
			Rune: alphabet[class], Confidence: float64(surest[class]),
			RunnerUp: alphabet[second], RunnerUpConfidence: float64(surest[second]),
			Centre: float64(from+to) / 2 / float64(len(steps)),
		})
	}
	return text
}

func likeliest(step []float32, from, except int) int {
	best, most := blank, float32(-1)
	for class := from; class < len(step); class++ {
		if step[class] > most && class != except {
			best, most = class, step[class]
		}
	}
	return best
}
