package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// ErrNoFont is returned where neither the assets nor the system have a Chinese font.
var ErrNoFont = errors.New("no Chinese font was found; run kebiao setup")

// ErrUnusableFont is returned for data that is no font, or a font without Chinese characters.
var ErrUnusableFont = errors.New("not a TrueType or OpenType font with Chinese characters")

// A Face is one font of a file, which may be a collection of several.
type Face struct {
	*sfnt.Font
	// Path and Data are those of the whole file.
	Path string
	Data []byte
}

// A Font is a typeface for Chinese and Latin text. Bold equals Regular where there is no bold face.
type Font struct{ Regular, Bold *Face }

// FindFont returns the installed font, or else one of the system's. Its error wraps ErrNoFont.
func FindFont() (Font, error) {
	regular, err := RegularFont.face()
	if err != nil {
		if font, ok := SystemFont(); ok {
			return font, nil
		}
		if asset, ok := errors.AsType[*Error](err); ok && asset.Path != "" {
			return Font{}, fmt.Errorf("%s is damaged: %w", asset.Path, ErrNoFont)
		}
		return Font{}, ErrNoFont
	}
	if bold, err := BoldFont.face(); err == nil {
		return Font{regular, bold}, nil
	}
	return Font{regular, regular}, nil
}

func (a Asset) face() (*Face, error) {
	path, data, err := a.read()
	if err != nil {
		return nil, err
	}
	return parseFace(path, data)
}

// ParseFont reads a font file or a collection, of which it takes the face for Simplified Chinese.
func ParseFont(data []byte) (Font, error) {
	face, err := parseFace("", data)
	return Font{face, face}, err
}

// probe holds characters that Japanese, Traditional Chinese and fallback-only fonts lack.
const probe = "课节语实验A1"

func parseFace(path string, data []byte) (*Face, error) {
	if len(data) == 0 {
		return nil, ErrUnusableFont
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnusableFont, err)
	}
	var first *Face
	for i := range collection.NumFonts() {
		font, err := collection.Font(i)
		if err != nil || !draws(font, probe) {
			continue
		}
		face := &Face{font, path, data}
		// The faces of a collection may cover the same characters, each in its region's shapes.
		if family, _ := font.Name(nil, sfnt.NameIDFamily); strings.HasSuffix(family, " SC") || strings.HasSuffix(family, " CN") {
			return face, nil
		}
		if first == nil {
			first = face
		}
	}
	if first == nil {
		return nil, ErrUnusableFont
	}
	return first, nil
}

func draws(font *sfnt.Font, text string) bool {
	var buffer sfnt.Buffer
	for _, r := range text {
		glyph, err := font.GlyphIndex(&buffer, r)
		if err != nil || glyph == 0 {
			return false
		}
		if outline, err := font.LoadGlyph(&buffer, glyph, 1<<10, nil); err != nil || len(outline) == 0 {
			return false
		}
	}
	return true
}

// systemFonts names the regular and the bold file of well-known fonts in lower case, best first.
var systemFonts = [][2]string{
	{"msyh.ttc", "msyhbd.ttc"},
	{"msyh.ttf", "msyhbd.ttf"},
	{"notosanssc-regular.ttf", "notosanssc-bold.ttf"},
	{"notosanssc-regular.otf", "notosanssc-bold.otf"},
	{"notosanscjk-regular.ttc", "notosanscjk-bold.ttc"},
	{"notosanscjksc-regular.otf", "notosanscjksc-bold.otf"},
	{"sourcehansanscn-regular.otf", "sourcehansanscn-bold.otf"},
	{"sourcehansanssc-regular.otf", "sourcehansanssc-bold.otf"},
	{"sourcehansans-regular.ttc", "sourcehansans-bold.ttc"},
	{"deng.ttf", "dengb.ttf"},
	{"simhei.ttf"},
	{"stheiti light.ttc", "stheiti medium.ttc"},
	{"hiragino sans gb.ttc"},
	{"wqy-microhei.ttc"},
	{"wqy-zenhei.ttc"},
	{"arial unicode.ttf"},
	{"simsun.ttc"},
	{"songti.ttc"},
	{"notoserifcjk-regular.ttc", "notoserifcjk-bold.ttc"},
	{"uming.ttc"},
	{"ukai.ttc"},
}

// SystemFont returns a Chinese font from the system's font folders.
func SystemFont() (Font, bool) {
	paths := map[string][]string{}
	for _, folder := range fontFolders(runtime.GOOS, os.Getenv) {
		// The separator makes the walk enter a folder that is a link. What cannot be listed has no font to offer.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				name := strings.ToLower(entry.Name())
				paths[name] = append(paths[name], path)
			}
			return nil
		})
	}
	for _, names := range systemFonts {
		regular := firstUsable(paths[names[0]])
		if regular == nil {
			continue
		}
		if bold := firstUsable(paths[names[1]]); bold != nil {
			return Font{regular, bold}, true
		}
		return Font{regular, regular}, true
	}
	return Font{}, false
}

func firstUsable(paths []string) *Face {
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil {
			if face, err := parseFace(path, data); err == nil {
				return face
			}
		}
	}
	return nil
}

func fontFolders(system string, getenv func(string) string) (folders []string) {
	under := func(parent, folder string) {
		if parent != "" {
			folders = append(folders, filepath.Join(parent, folder))
		}
	}
	switch system {
	case "windows":
		under(cmp.Or(getenv("WINDIR"), `C:\Windows`), "Fonts")
		under(getenv("LOCALAPPDATA"), "Microsoft/Windows/Fonts")
	case "darwin":
		for _, parent := range []string{"/System", "/", getenv("HOME")} {
			under(parent, "Library/Fonts")
		}
	default:
		for _, parent := range filepath.SplitList(cmp.Or(getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")) {
			under(parent, "fonts")
		}
		under(getenv("XDG_DATA_HOME"), "fonts")
		under(getenv("HOME"), ".local/share/fonts")
		under(getenv("HOME"), ".fonts")
	}
	return folders
}
