package pipeline

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"

	"golang.org/x/image/draw"

	"kebiao/export"
	"kebiao/ingest"
	"kebiao/schedule"
)

// cropsOf returns pictures of the cells that a schedule has doubts about. Doc may be nil.
func cropsOf(doc *ingest.Document, s *schedule.Schedule) []export.Crop {
	const mostCrops, longestSide = 60, 640
	if doc == nil {
		return nil
	}
	var crops []export.Crop
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Table == nil {
				continue
			}
			for _, cell := range block.Table.Cells {
				if cell.Picture == nil || len(crops) == mostCrops || !slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool {
					return r.Kind == schedule.Doubt && r.Source.Page == cell.Pos.Page && r.Source.Box == cell.Pos.Box
				}) {
					continue
				}
				var encoded bytes.Buffer
				if jpeg.Encode(&encoded, shrunk(cell.Picture, longestSide), &jpeg.Options{Quality: 80}) == nil {
					crops = append(crops, export.Crop{Page: cell.Pos.Page, Box: cell.Pos.Box, JPEG: encoded.Bytes()})
				}
			}
		}
	}
	return crops
}

func shrunk(picture image.Image, longestSide int) image.Image {
	size := picture.Bounds().Size()
	if max(size.X, size.Y) <= longestSide {
		return picture
	}
	small := image.NewRGBA(image.Rectangle{Max: size.Mul(longestSide).Div(max(size.X, size.Y)).Add(image.Pt(1, 1))})
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}
