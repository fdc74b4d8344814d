package export

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"kebiao/export/internal/draw"
	"kebiao/internal/assets"
)

// ErrNoFont is the error of PDF and PNG where [Options.Font] is not set, and
// neither the installed assets nor the system have a Chinese font.
var ErrNoFont = assets.ErrNoFont

// foundFont spares a batch from loading the font for each file.
var foundFont struct {
	sync.Mutex
	font    assets.Font
	folders []string
}

func newPen(opts Options) (*draw.Pen, error) {
	if len(opts.Font) > 0 {
		font, err := assets.ParseFont(opts.Font)
		if err != nil {
			return nil, fmt.Errorf("the font: %w", err)
		}
		return draw.NewPen(font), nil
	}
	foundFont.Lock()
	defer foundFont.Unlock()
	if folders := assets.Folders(); foundFont.font.Regular == nil || !slices.Equal(folders, foundFont.folders) {
		font, err := assets.FindFont()
		if err != nil {
			return nil, err
		}
		foundFont.font, foundFont.folders = font, folders
	}
	return draw.NewPen(foundFont.font), nil
}

func missingGlyphNotes(missing []rune) []Note {
	const enough = 20
	if len(missing) == 0 {
		return nil
	}
	names := make([]string, min(len(missing), enough))
	for i := range names {
		names[i] = fmt.Sprintf("%c (U+%04[1]X)", missing[i])
	}
	list := strings.Join(names, " ") + when(len(missing) > enough, " …")
	return []Note{{Loss: true, Chinese: "字体里没有这些字，已画成方框：" + list, English: "the font lacks these characters, which are drawn as boxes: " + list}}
}
