package html

import (
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	nethtml "golang.org/x/net/html"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/document"
)

// folderLoader loads relative paths that stay below the folder.
func folderLoader(folder fs.FS) Loader {
	// Only text counts towards the budget, so any other file is read but once.
	binary := map[string]bool{}
	return func(base, ref string) (text, location string, ok bool) {
		ref = strings.ReplaceAll(ref, `\`, "/")
		if folder == nil || strings.HasPrefix(ref, "/") || strings.Contains(ref, ":") {
			return "", "", false
		}
		for _, name := range []string{fileName(ref), ref} {
			if location = path.Join(path.Dir(base), name); binary[location] {
				break
			}
			if data, ok := readRegular(folder, location); ok {
				decoded := charset.Decode(data, "")
				binary[location] = decoded.Encoding == ""
				return decoded.Content, location, !binary[location]
			}
		}
		return "", "", false
	}
}

func readRegular(folder fs.FS, name string) ([]byte, bool) {
	if !fs.ValidPath(name) {
		return nil, false
	}
	if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() || info.Size() > document.MaxTextBytes {
		return nil, false
	}
	f, err := folder.Open(name)
	if err != nil {
		return nil, false
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, document.MaxTextBytes))
	return data, err == nil
}

// fileName returns ref unescaped and without its query, which may hold a login
// token that must not reach a report.
func fileName(ref string) string {
	if at := strings.IndexAny(ref, "?#;"); at >= 0 {
		ref = ref[:at]
	}
	if plain, err := url.PathUnescape(ref); err == nil && !strings.ContainsRune(strings.ToValidUTF8(plain, "\x00"), 0) {
		return plain
	}
	return ref
}

// open loads a linked file within the budgets.
func (r *reader) open(base, ref string) (text, location string, ok bool) {
	// Each look-up costs something, so that a page cannot ask for millions.
	if !r.spend(&r.bytesLeft, document.MaxUnpackedBytes/(4*document.MaxSheets)) {
		return "", "", false
	}
	text, location, ok = r.load(base, strings.TrimSpace(ref))
	return text, location, ok && r.spend(&r.bytesLeft, len(text))
}

func (r *reader) noteMissing(ref string) {
	r.missing = append(r.missing, fileName(ref))
	r.omit(document.OmittedPart, fileName(ref))
}

// frame returns the tree of the page that a frame shows, or nil.
func (p *page) frame(frame *node) *node {
	ref := strings.TrimSpace(frame.attr("src"))
	text, location := frame.attr("srcdoc"), p.location
	if text == "" {
		scheme, _, _ := strings.Cut(strings.ToLower(ref), ":")
		if fileName(ref) == "" || scheme == "about" || scheme == "javascript" || scheme == "data" {
			return nil
		}
		var ok bool
		if text, location, ok = p.open(p.location, ref); !ok {
			if !frame.hidden && frame.attr("width") != "0" && frame.attr("height") != "0" {
				p.noteMissing(ref)
			}
			return nil
		}
		if p.opened[location] {
			return nil
		}
		p.opened[location] = true
	}
	if p.depth == maxFrameDepth {
		p.omit(document.OmittedPart, fileName(ref))
		return nil
	}
	root := p.parse(text, location, p.depth+1).root
	if frame.hidden {
		root.hide()
	}
	return root
}

var (
	worksheetLink = pattern(`(?is)<x:Name>([^<]*)</x:Name>\s*<x:WorksheetSource\s+HRef\s*=\s*["']([^"']+)["']`)
	hiddenSheet   = pattern(`<x:Visible>\s*Sheet(Very)?Hidden`)
)

// worksheets reads a workbook saved as a web page. Its frame shows only one
// sheet; a comment lists them all. It returns nil for any other page.
func (r *reader) worksheets(text, location string) []document.Section {
	if !strings.Contains(text, "WorksheetSource") {
		return nil
	}
	var sections []document.Section
	for _, link := range worksheetLink().FindAllStringSubmatch(text, -1) {
		section := document.Section{Name: nethtml.UnescapeString(link[1])}
		ref := nethtml.UnescapeString(link[2])
		sheet, at, ok := r.open(location, ref)
		switch {
		case !ok:
			r.noteMissing(ref)
			r.omissions[len(r.omissions)-1].Pos.Sheet = section.Name
		case hiddenSheet().MatchString(sheet[:min(len(sheet), sniffBytes)]):
			continue
		default:
			section.Blocks = r.parse(sheet, at, 1).blocks()
		}
		sections = append(sections, section)
	}
	return sections
}
