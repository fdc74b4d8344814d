// Package opc reads the packages that hold Office Open XML documents: parts
// of bounded size, and the relationships between them.
package opc

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/xmltree"
)

// A Package is a set of named parts, zipped or flattened into one XML file.
type Package struct {
	zipped map[string]*zip.File
	flat   map[string]*xmltree.Node
	// unpacked counts each reading, since many links can lead to one part.
	unpacked *int
}

// key makes names comparable: they ignore case, and some exporters write
// backslashes.
func key(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))[1:]
}

// Open reads the directory of a zipped package.
func Open(data []byte) (*Package, error) {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("%w: %w", document.ErrDamaged, err)
	}
	p := &Package{zipped: map[string]*zip.File{}, unpacked: new(int)}
	total := 0
	for _, f := range r.File {
		if f.Flags&1 != 0 {
			return nil, document.ErrEncrypted
		}
		// Package zip refuses to unpack more than the declared size.
		total += int(min(f.UncompressedSize64, document.MaxUnpackedBytes+1))
		if err := document.LimitUnpacked(total); err != nil {
			return nil, err
		}
		p.zipped[key(f.Name)] = f
	}
	return p, nil
}

// OpenMain opens a zipped package and finds its Main part.
func OpenMain(data []byte) (p *Package, main string, err error) {
	if p, err = Open(data); err == nil {
		main, err = p.Main()
	}
	return p, main, err
}

// OpenEmbedded opens a package inside p, which shares p's bound.
func (p *Package) OpenEmbedded(data []byte) (*Package, error) {
	inner, err := Open(data)
	if err == nil {
		inner.unpacked = p.unpacked
	}
	return inner, err
}

// Flat returns the package held by the root element of a flat OPC file.
func Flat(root *xmltree.Node) *Package {
	p := &Package{flat: map[string]*xmltree.Node{}, unpacked: new(int)}
	for part := range root.All("part") {
		p.flat[key(part.Attr("name"))] = part
	}
	return p
}

// Has reports whether the package has a part.
func (p *Package) Has(name string) bool {
	return p.zipped[key(name)] != nil || p.flat[key(name)] != nil
}

// size returns the unpacked size of a zipped part, or 0.
func (p *Package) size(name string) int {
	if f := p.zipped[key(name)]; f != nil {
		return int(f.UncompressedSize64)
	}
	return 0
}

// Bytes returns the content of a part.
func (p *Package) Bytes(name string) ([]byte, error) {
	if err := document.LimitUnpacked(*p.unpacked); err != nil {
		return nil, err
	}
	data, err := p.read(key(name))
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", document.ErrDamaged, name, err)
	}
	*p.unpacked += len(data)
	if err := document.LimitUnpacked(*p.unpacked); err != nil {
		return nil, err
	}
	return data, nil
}

func (p *Package) read(key string) ([]byte, error) {
	if part := p.flat[key].Child("binaryData"); part != nil {
		return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(part.Text()), ""))
	}
	f := p.zipped[key]
	if f == nil {
		return nil, errors.New("the part is missing")
	}
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(r)
	return data.Bytes(), err
}

// Count is xmltree.Count for zipped parts, and takes little memory. It returns 0
// if they are too small to hold document.MaxCells elements. A damaged part is
// left for the reading to report.
func (p *Package) Count(parts []string, names ...string) (count int) {
	const smallestElement = len("<v>1</v>")
	parts, size := slices.Compact(slices.Sorted(slices.Values(parts))), 0
	for _, part := range parts {
		size += p.size(part)
	}
	if size <= smallestElement*document.MaxCells {
		return 0
	}
	chunk := make([]byte, 1<<20)
	for _, part := range parts {
		if p.size(part) == 0 {
			continue
		}
		r, err := p.zipped[key(part)].Open()
		// kept is the start of a tag that the end of the last chunk may have cut.
		for kept := 0; err == nil && count <= document.MaxCells; {
			var n int
			n, err = io.ReadFull(r, chunk[kept:])
			end := kept + n
			whole := end
			if last := bytes.LastIndexByte(chunk[:end], '<'); last > 0 {
				whole = last
			}
			count += xmltree.Count(string(chunk[:whole]), names...)
			kept = copy(chunk, chunk[whole:end])
		}
	}
	return count
}

// Picture returns what look finds in a part. A part that is missing or damaged holds nothing.
func (p *Package) Picture(name string, look document.Look) ([]document.Block, error) {
	data, err := p.Bytes(name)
	if errors.Is(err, document.ErrDamaged) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return look(data)
}

// Text returns the content of a part, which is nearly always in UTF-8.
func (p *Package) Text(name string) (string, error) {
	data, err := p.Bytes(name)
	if err != nil || utf8.Valid(data) {
		return string(data), err
	}
	return charset.Decode(data, "").Content, nil
}

// XML returns the root element of a part.
func (p *Package) XML(name string) (*xmltree.Node, error) {
	for _, root := range p.flat[key(name)].Child("xmlData").Nodes() {
		if root.Name != "" {
			return root, nil
		}
	}
	return p.parse(name, xmltree.Parse)
}

// Stream parses a zipped part with xmltree.Stream.
func (p *Package) Stream(name string, consume func(*xmltree.Node) (bool, error)) (*xmltree.Node, error) {
	return p.parse(name, func(text string) (*xmltree.Node, error) { return xmltree.Stream(text, consume) })
}

func (p *Package) parse(name string, parse func(string) (*xmltree.Node, error)) (*xmltree.Node, error) {
	text, err := p.Text(name)
	if err != nil {
		return nil, err
	}
	root, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return root, nil
}

// A Link is a relationship from one part to another.
type Link struct {
	ID string
	// Kind is the last word of the relationship's type, such as "styles".
	Kind string
	Part string
}

// Links are the relationships of a part, sorted by ID.
type Links []Link

// Links returns the relationships of a part, or of the package for "".
func (p *Package) Links(from string) (Links, error) {
	dir, file := path.Split(key(from))
	name := dir + "_rels/" + file + ".rels"
	if !p.Has(name) {
		return nil, nil
	}
	root, err := p.XML(name)
	if err != nil {
		return nil, err
	}
	var links Links
	for r := range root.All("Relationship") {
		target := strings.ReplaceAll(r.Attr("Target"), `\`, "/")
		if !strings.HasPrefix(target, "/") {
			target = dir + target
		}
		if unescaped, err := url.PathUnescape(target); err == nil && !p.Has(target) {
			target = unescaped
		}
		links = append(links, Link{ID: r.Attr("Id"), Kind: path.Base(r.Attr("Type")), Part: key(target)})
	}
	slices.SortStableFunc(links, func(a, b Link) int { return strings.Compare(a.ID, b.ID) })
	return links, nil
}

// ByID returns the link with that ID, or the zero Link.
func (links Links) ByID(id string) Link {
	if i, ok := slices.BinarySearchFunc(links, id, func(l Link, id string) int { return strings.Compare(l.ID, id) }); ok {
		return links[i]
	}
	return Link{}
}

// Part returns the target of the first link of a kind, or otherwise.
func (links Links) Part(kind, otherwise string) string {
	for _, l := range links {
		if l.Kind == kind {
			return l.Part
		}
	}
	return otherwise
}

// Main returns the name of the part that holds the document, or "".
func (p *Package) Main() (string, error) {
	links, err := p.Links("")
	if err != nil {
		return "", err
	}
	if name := links.Part("officeDocument", ""); name != "" {
		return name, nil
	}
	for _, name := range []string{"xl/workbook.xml", "word/document.xml"} {
		if p.Has(name) {
			return name, nil
		}
	}
	return "", nil
}
