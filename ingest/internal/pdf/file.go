package pdf

import (
	"bytes"
	"fmt"
	"io"
	"strconv"

	lib "github.com/ledongthuc/pdf"

	"kebiao/ingest/internal/document"
)

// A file gives access to the objects of a PDF.
//
// The library rejects small faults in the header and trailer, trusts sizes and
// chains in the cross-reference data without limit, and lacks several filters
// and ciphers. So it is given a well-formed skeleton of the file, in which
// every object is unpacked and streams are left out; file decodes those.
type file struct {
	objects []object
	trailer lib.Value
	// packs lists the object streams.
	packs  lib.Value
	cipher *decrypter
	fonts  map[int]*font
	forms  map[int][]byte
	flate  io.Reader
	// These count towards the limits on one file.
	unpacked, interpreted, tokens, marks int
}

// indexKey is added to each dictionary of the skeleton, because the library
// does not tell which object a value came from.
const indexKey = "KebiaoIndex"

func open(data []byte) (*file, error) {
	objects, err := scan(data)
	if err != nil {
		return nil, err
	}
	f := &file{objects: objects, fonts: map[int]*font{}, forms: map[int][]byte{}}
	if err := f.load(); err != nil {
		return nil, err
	}
	if encrypt := f.trailer.Key("Encrypt"); !encrypt.IsNull() {
		if f.cipher, err = newDecrypter(encrypt, f.trailer.Key("ID").Index(0).RawString()); err != nil {
			return nil, err
		}
	}
	return f, f.unpackObjectStreams()
}

// load hands the skeleton to the library.
func (f *file) load() error {
	out := make([]byte, 0, 4096+128*len(f.objects))
	out = append(out, "%PDF-1.7\n"...)
	type entry struct{ offset, generation int }
	entries := make([]entry, 1, len(f.objects)+1)
	var trailer, packs []byte
	for i, o := range f.objects {
		if o.hasRoot && (o.number == 0 || string(o.kind) == "XRef") {
			trailer = o.body
		}
		if o.number <= 0 || o.number > maxObjects {
			continue
		}
		if string(o.kind) == "ObjStm" {
			packs = fmt.Appendf(packs, "%d %d R ", o.number, o.generation)
		}
		if missing := o.number + 1 - len(entries); missing > 0 {
			entries = append(entries, make([]entry, missing)...)
		}
		entries[o.number] = entry{len(out), o.generation}
		out = append(appendInts(out, o.number, o.generation), "obj "...)
		body, isDictionary := bytes.CutPrefix(o.body, []byte("<<"))
		if isDictionary {
			out = appendInts(append(out, "<</"+indexKey+" "...), i+1)
		}
		out = append(append(out, body...), "\nendobj\n"...)
	}
	if trailer == nil {
		return fmt.Errorf("no PDF trailer: %w", document.ErrDamaged)
	}
	xref := len(out)
	out = appendInts(append(out, "xref\n"...), 0, len(entries))
	for _, e := range entries {
		out = append(appendInts(out, e.offset, e.generation), "n\n"...)
	}
	out = fmt.Appendf(out, "trailer\n<</Size %d/Packs[%s]/Trailer %s>>\nstartxref\n%d\n%%%%EOF\n",
		len(entries), packs, trailer, xref)
	reader, err := lib.NewReader(bytes.NewReader(out), int64(len(out)))
	if err != nil {
		return fmt.Errorf("%w: %w", err, document.ErrDamaged)
	}
	f.trailer, f.packs = reader.Trailer().Key("Trailer"), reader.Trailer().Key("Packs")
	return nil
}

func appendInts(out []byte, a ...int) []byte {
	for _, n := range a {
		out = append(strconv.AppendInt(out, int64(n), 10), ' ')
	}
	return out
}

// identity is the same for every reference to one indirect dictionary, and 0
// for any other value.
func identity(v lib.Value) int { return int(v.Key(indexKey).Int64()) }

// source returns the object that a dictionary came from, or an empty one.
func (f *file) source(v lib.Value) object {
	if i := identity(v); i > 0 && i <= len(f.objects) {
		return f.objects[i-1]
	}
	return object{}
}

// unpackObjectStreams puts the objects of each object stream in its place.
func (f *file) unpackObjectStreams() error {
	if f.packs.Len() == 0 {
		return nil
	}
	packs := map[int]lib.Value{}
	for i := range f.packs.Len() {
		pack := f.packs.Index(i)
		packs[identity(pack)] = pack
	}
	var all []object
	for i, o := range f.objects {
		pack, ok := packs[i+1]
		if !ok {
			all = append(all, o)
			continue
		}
		data, err := f.stream(pack)
		if err != nil {
			return err
		}
		if all = appendPacked(all, data, int(pack.Key("First").Int64())); len(all) > maxObjects {
			return limitObjects(len(all))
		}
	}
	f.objects = all
	return f.load()
}

func appendPacked(objects []object, data []byte, first int) []object {
	if first < 0 || first > len(data) {
		return objects
	}
	index, values := lexer{data: data[:first]}, lexer{data: data[first:]}
	for len(objects) <= maxObjects {
		number, offset := index.next(), index.next()
		if offset.kind != tokenNumber || offset.number < float64(values.pos) || offset.number > float64(len(values.data)) {
			break
		}
		values.pos = int(offset.number)
		o := object{number: int(number.number), packed: true}
		o.read(&values)
		objects = append(objects, o)
	}
	return objects
}

// title returns the title in the document's information dictionary.
func (f *file) title() (title string) {
	// A fault in the metadata is no reason to refuse the pages.
	_ = guard(func() error {
		title = f.text(f.trailer.Key("Info"), "Title")
		return nil
	})
	return title
}

// text returns a dictionary's entry if it is a string, decrypted and decoded.
func (f *file) text(dictionary lib.Value, key string) string {
	raw := []byte(dictionary.Key(key).RawString())
	if o := f.source(dictionary); f.cipher != nil && !o.packed {
		raw = f.cipher.decrypt(o, raw)
	}
	return textString(raw)
}
