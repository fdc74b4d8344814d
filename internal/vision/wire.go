package vision

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"strings"

	"golang.org/x/image/draw"
)

type (
	request struct {
		Model       string         `json:"model"`
		Temperature float64        `json:"temperature"`
		Stream      bool           `json:"stream"`
		Format      responseFormat `json:"response_format"`
		Messages    []turn         `json:"messages"`
	}
	responseFormat struct {
		Type string `json:"type"`
	}
	turn struct {
		Role    string `json:"role"`
		Content []part `json:"content"`
	}
	part struct {
		Type  string    `json:"type"`
		Image *imageURL `json:"image_url,omitempty"`
		Text  string    `json:"text,omitempty"`
	}
	imageURL struct {
		URL string `json:"url"`
	}
	response struct {
		Choices []struct {
			FinishReason string `json:"finish_reason"`
			Message      struct{ Content string }
		}
	}
)

// A complaint is what a server says of a failure.
type complaint struct{ Code, Message loose }

// complaintIn takes the three shapes in use, and else the body as it is.
func complaintIn(body []byte) complaint {
	var nested struct{ Error complaint }
	var plain struct{ Error string }
	var flat complaint
	switch {
	case json.Unmarshal(body, &nested) == nil && nested.Error != complaint{}:
		return nested.Error
	case json.Unmarshal(body, &plain) == nil && plain.Error != "":
		return complaint{Message: loose(plain.Error)}
	case json.Unmarshal(body, &flat) == nil && flat != complaint{}:
		return flat
	}
	return complaint{Message: loose(body)}
}

func (c complaint) String() string {
	return strings.Trim(string(c.Code+": "+c.Message), ": ")
}

const (
	// maxPictureBytes is well within the 10 MB of base64 that a hosted service allows.
	maxPictureBytes = 4 << 20
	// maxPixels is about the most that models take in before they shrink a picture themselves.
	maxPixels = 4_000_000
)

// dataURL encodes the pixels anew, so that a photo's place and time are not sent with it.
func dataURL(picture image.Image, maxBytes int) (string, error) {
	size := picture.Bounds().Size()
	if scale := math.Sqrt(maxPixels / float64(size.X*size.Y)); scale < 1 {
		smaller := image.NewRGBA(image.Rect(0, 0, max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale))))
		draw.BiLinear.Scale(smaller, smaller.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = smaller
	}
	var file bytes.Buffer
	kind, err := "image/png", png.Encode(&file, picture)
	for quality := 90; err == nil && file.Len() > maxBytes && quality > 0; quality -= 20 {
		file.Reset()
		kind, err = "image/jpeg", jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality})
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes()), err
}
