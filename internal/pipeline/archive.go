package pipeline

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/ingest"
)

// The bounds on an archive, together with those inside it. Nothing is ever unpacked to a name that an archive gives.
const (
	maxMembers      = 20_000
	maxArchiveDepth = 3
	// An archive may unpack to plainBytes, or to maxRatio times its size.
	plainBytes = 200 << 20
	maxRatio   = 100
)

// An allowance is what is left of those bounds.
type allowance struct {
	members int
	bytes   uint64
}

// unpack returns the files in an archive on disk, or any other item itself.
func (f *Finder) unpack(item *Item) []*Item {
	// A pipe can be read only once.
	if !isRegular(item.Name) {
		return []*Item{item}
	}
	file, err := os.Open(item.Name)
	if err != nil {
		return []*Item{item}
	}
	if info, err := file.Stat(); err == nil {
		if items, isArchive := f.unpackContent(item, io.NewSectionReader(file, 0, info.Size())); isArchive {
			f.archives, f.onDisk = append(f.archives, file), append(f.onDisk, item.path)
			return items
		}
	}
	file.Close()
	return []*Item{item}
}

func (f *Finder) unpackContent(item *Item, content *io.SectionReader) (items []*Item, isArchive bool) {
	archive := openArchive(content)
	if archive == nil {
		return nil, false
	}
	var found gathering
	left := allowance{maxMembers, max(plainBytes, maxRatio*uint64(content.Size()))}
	if err := f.gatherArchive(item, archive, &left, 1, &found); err != nil {
		return []*Item{failedItem(item.Name, err)}, true
	}
	return f.itemsOf(item.Name, found), true
}

// openArchive returns nil for what is no zip, and for a document that is packed as one.
func openArchive(content *io.SectionReader) *zip.Reader {
	var start [2]byte
	if _, err := content.ReadAt(start[:], 0); err != nil || string(start[:]) != "PK" {
		return nil
	}
	archive, err := zip.NewReader(content, content.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil
	}
	documentParts := []string{"[content_types].xml", "_rels/.rels", "xl/workbook.xml", "word/document.xml", "mimetype", "ofd.xml", "index/document.iwa"}
	if slices.ContainsFunc(archive.File, func(member *zip.File) bool {
		return slices.Contains(documentParts, strings.ToLower(cleanMemberName(member.Name)))
	}) {
		return nil
	}
	decodeNames(archive.File)
	return archive
}

func (left *allowance) spend(members []*zip.File) error {
	if left.members -= len(members); left.members < 0 {
		return fmt.Errorf("over %d files: %w", maxMembers, ingest.ErrTooLarge)
	}
	for _, member := range members {
		// A larger one fails alone, unread. Package zip holds the others to the size that they declare.
		if size := member.UncompressedSize64; size <= ingest.MaxFileBytes {
			if size > left.bytes {
				return fmt.Errorf("it unpacks to over %d times its size: %w", maxRatio, ingest.ErrTooLarge)
			}
			left.bytes -= size
		}
	}
	return nil
}

func (f *Finder) gatherArchive(outer *Item, archive *zip.Reader, left *allowance, depth int, found *gathering) error {
	if err := left.spend(archive.File); err != nil {
		return err
	}
	names := map[string]bool{}
	for _, member := range archive.File {
		names[member.Name] = true
	}
	folders := map[string][]*Item{}
	for _, member := range archive.File {
		switch item := memberItem(outer, archive, member); {
		case strings.HasSuffix(member.Name, "/"):
		case isClutterMember(member, names):
			f.Skipped = append(f.Skipped, item.Name)
		default:
			folders[path.Dir(member.Name)] = append(folders[path.Dir(member.Name)], item)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		files := folders[folder]
		slices.SortStableFunc(files, func(a, b *Item) int { return cmp.Compare(a.Name, b.Name) })
		for _, item := range f.sift(files, found) {
			inner := f.openInner(item)
			switch {
			case inner == nil:
				found.items = append(found.items, item)
			case depth == maxArchiveDepth:
				found.items = append(found.items, failedItem(item.Name, fmt.Errorf("archives nested over %d deep: %w", maxArchiveDepth, ingest.ErrTooLarge)))
			default:
				if err := f.gatherArchive(item, inner, left, depth+1, found); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// openInner opens an archive within an archive. It goes by the name, since looking at the content means unpacking it.
func (f *Finder) openInner(item *Item) *zip.Reader {
	if !strings.EqualFold(filepath.Ext(item.Name), ".zip") {
		return nil
	}
	in, err := item.load()
	if err != nil {
		return nil
	}
	return openArchive(f.Shelf.Put(in.Data))
}

func isClutterMember(member *zip.File, names map[string]bool) bool {
	for name := member.Name; name != "."; name = path.Dir(name) {
		if isClutter(path.Base(name)) || name != member.Name && isPageFolder(name, func(page string) bool { return names[page] }) {
			return true
		}
	}
	return !member.Mode().IsRegular()
}

func memberItem(outer *Item, archive *zip.Reader, member *zip.File) *Item {
	below := string(filepath.Separator) + filepath.FromSlash(member.Name)
	item := &Item{Name: outer.Name + below, path: outer.path + below}
	item.open = func() (Input, error) {
		in := Input{Name: path.Base(member.Name), Path: item.path}
		// Without its folder a page is still read, and names the part that it misses.
		in.Siblings, _ = fs.Sub(archive, path.Dir(member.Name))
		var err error
		in.Data, err = readMember(member)
		return in, err
	}
	return item
}

func readMember(member *zip.File) ([]byte, error) {
	const encrypted = 0x1
	switch {
	case member.Flags&encrypted != 0:
		return nil, ingest.ErrEncrypted
	case member.UncompressedSize64 > ingest.MaxFileBytes:
		return nil, fileTooLarge()
	}
	content, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("zip compression method %d: %w", member.Method, errors.ErrUnsupported)
	}
	data := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	if err == nil {
		defer content.Close()
		_, err = data.ReadFrom(content)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ingest.ErrDamaged, err)
	}
	return data.Bytes(), nil
}

// decodeNames makes the members' names UTF-8, and keeps them inside the archive.
func decodeNames(members []*zip.File) {
	const declaresUTF8 = 0x800
	undeclared := func(member *zip.File) bool { return member.Flags&declaresUTF8 == 0 }
	isGBK := slices.ContainsFunc(members, func(member *zip.File) bool { return undeclared(member) && looksLikeGBK(member) })
	for _, member := range members {
		if name, ok := unicodeName(member); ok {
			member.Name = name
		} else if isGBK && undeclared(member) || !utf8.ValidString(member.Name) {
			member.Name = fromGBK(member.Name)
		}
		member.Name = cleanMemberName(member.Name)
	}
}

// looksLikeGBK allows for names that are also valid UTF-8 by chance: 谢伟 in GBK reads as лΰ.
// Other systems than Windows write UTF-8 without saying so.
func looksLikeGBK(member *zip.File) bool {
	const fat, ntfs, vfat, firstOfThreeBytes = 0, 11, 14, 0x800
	fromWindows := slices.Contains([]uint16{fat, ntfs, vfat}, member.CreatorVersion>>8)
	highest := slices.Max([]rune(member.Name + " "))
	return !utf8.ValidString(member.Name) || fromWindows && highest >= utf8.RuneSelf && highest < firstOfThreeBytes
}

func fromGBK(text string) string {
	// The decoder replaces what it cannot read, and so never fails.
	decoded, _ := simplifiedchinese.GB18030.NewDecoder().String(text)
	return decoded
}

func utf8OrGBK(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return fromGBK(text)
}

// unicodeName reads Info-ZIP's Unicode Path field, which WinRAR and 7-Zip add beside a name in the local code page.
func unicodeName(member *zip.File) (string, bool) {
	const unicodePath, fieldHead, pathHead = 0x7075, 4, 5
	for extra := member.Extra; len(extra) >= fieldHead; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if extra = extra[fieldHead:]; size > len(extra) {
			break
		}
		if field := extra[:size]; tag == unicodePath && size > pathHead {
			current := binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(member.Name))
			return string(field[pathHead:]), current && utf8.Valid(field[pathHead:])
		}
		extra = extra[size:]
	}
	return "", false
}

// cleanMemberName drops any root and any .., and keeps the final slash of a folder.
func cleanMemberName(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	clean := cmp.Or(path.Clean("/" + name)[1:], "_")
	if strings.HasSuffix(name, "/") {
		return clean + "/"
	}
	return clean
}
