package ppocr

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/ocr/ocrtest"
	"kebiao/internal/assets"
	"kebiao/internal/onnx"
	"kebiao/internal/onnx/fuse"
	"kebiao/internal/scantest"
)

func installedEngine(t testing.TB) *Engine {
	t.Helper()
	scantest.NeedOCR(t)
	engine, err := Installed()
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func TestContract(t *testing.T) { ocrtest.Contract(t, installedEngine(t)) }

func TestFusedModelsGiveTheSameNumbers(t *testing.T) {
	e, picture := installedEngine(t), scantest.Table(t, "高等数学|A301")
	library, err := onnx.Installed()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		asset assets.Asset
		fused *onnx.Session
		size  image.Point
	}{{assets.DetectionModel, e.detector, image.Pt(352, 96)}, {assets.RecognitionModel, e.recognizer, image.Pt(168, lineHeight)}} {
		model, err := c.asset.Read()
		if err != nil {
			t.Fatal(err)
		}
		if clip := []byte("Clip"); !bytes.Contains(model, clip) || bytes.Contains(fuse.Model(model), clip) {
			t.Errorf("the hard swishes of %s were not folded", c.asset.Name)
		}
		original, err := library.Load(model, 1)
		if err != nil {
			t.Fatal(err)
		}
		in := resample(picture, c.size).tensor()
		err = original.Run(in, func(want onnx.Tensor) error {
			return c.fused.Run(in, func(got onnx.Tensor) error {
				if slices.Max(want.Data) < 0.5 || !slices.EqualFunc(got.Data, want.Data, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
					t.Errorf("%s gives other numbers, or sees nothing", c.asset.Name)
				}
				return nil
			})
		})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := library.Load(fuse.Model(model[:len(model)/2]), 1); err == nil {
			t.Errorf("half of %s loads", c.asset.Name)
		}
		if c.fused.Run(onnx.Tensor{Shape: []int64{2}, Data: []float32{1, 2}}, nil) == nil {
			t.Errorf("%s takes an input of the wrong shape", c.asset.Name)
		}
	}
}

func TestDecode(t *testing.T) {
	got := decode([]float32{
		.2, .5, .3, 0,
		0, .75, 0, .25,
		1, 0, 0, 0,
		.375, .5, .125, 0,
	}, alphabet("甲\r\n乙"))
	want := ocr.Text{
		{Rune: '甲', Centre: .25, Confidence: .75, RunnerUp: ' ', RunnerUpConfidence: .25},
		{Rune: '甲', Centre: .875, Confidence: .5, RunnerUp: '乙', RunnerUpConfidence: .125},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestLinesKeepTheirSlant(t *testing.T) {
	m := textMap{image.Pt(200, 100), make([]float32, 200*100)}
	for x := 20; x < 180; x++ {
		for y := range 8 {
			m.values[(20+x/10+y)*m.size.X+x] = 0.9
			// This one is too faint to be text.
			m.values[(70+y)*m.size.X+x] = 0.35
		}
	}
	m.values[0] = 1
	quads := m.lines()
	if len(quads) != 1 {
		t.Fatalf("got %v", quads)
	}
	q := quads[0]
	if slope := (q[1].Y - q[0].Y) / (q[1].X - q[0].X); math.Abs(slope-0.1) > 0.01 || q[0].X > 20 || q[2].X < 180 || q[3].Y-q[0].Y < 16 {
		t.Errorf("got %v", q)
	}
}

func TestResampleIsBlueGreenRedOnWhite(t *testing.T) {
	picture := image.NewRGBA(image.Rect(5, 5, 7, 6))
	picture.Set(5, 5, color.RGBA{R: 255, A: 255})
	if got, want := resample(picture, image.Pt(2, 1)).values, []float32{-1, 1, -1, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := resample(picture, image.Pt(1, 1)).values, []float32{0, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("shrunk: got %v, want %v", got, want)
	}
}

func BenchmarkRecognize(b *testing.B) {
	e, line := installedEngine(b), scantest.Table(b, "高等数学|大学英语")
	for b.Loop() {
		if _, err := e.recognize(line); err != nil {
			b.Fatal(err)
		}
	}
}
