package pdf

import (
	"bytes"
	"cmp"
	"compress/flate"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"fmt"
	"hash/adler32"
	"io"

	lib "github.com/ledongthuc/pdf"
	earlylzw "golang.org/x/image/tiff/lzw"

	"kebiao/ingest/internal/document"
)

// stream returns the decoded data of a stream.
func (f *file) stream(v lib.Value) ([]byte, error) {
	o := f.source(v)
	data := o.stream
	if data == nil {
		return nil, fmt.Errorf("a PDF stream is missing: %w", document.ErrDamaged)
	}
	if n := v.Key("Length").Int64(); n > 0 && n < int64(len(data)) && len(bytes.Trim(data[n:], "\r\n ")) == 0 {
		data = data[:n]
	}
	if f.cipher != nil {
		data = f.cipher.decrypt(o, data)
	}
	parameters := elements(v.Key("DecodeParms"))
	for i, filter := range elements(v.Key("Filter")) {
		if len(data) == 0 {
			break
		}
		var p lib.Value
		if i < len(parameters) {
			p = parameters[i]
		}
		var err error
		if data, err = f.decode(data, filter.Name(), p); errors.Is(err, document.ErrTooLarge) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("PDF stream %d: %w: %w", o.number, err, document.ErrDamaged)
		}
	}
	return data, nil
}

// elements lists an entry that may be absent, one value or an array.
func elements(v lib.Value) []lib.Value {
	if v.IsNull() {
		return nil
	}
	if v.Kind() != lib.Array {
		return []lib.Value{v}
	}
	list := make([]lib.Value, v.Len())
	for i := range list {
		list[i] = v.Index(i)
	}
	return list
}

func (f *file) decode(data []byte, filter string, parameters lib.Value) ([]byte, error) {
	source := bytes.NewReader(data)
	var r io.Reader = source
	var err error
	switch filter {
	case "FlateDecode", "Fl":
		r, err = f.inflate(source)
	case "LZWDecode", "LZW":
		if early := parameters.Key("EarlyChange"); early.IsNull() || early.Int64() == 1 {
			r = earlylzw.NewReader(r, earlylzw.MSB, 8)
		} else {
			r = lzw.NewReader(r, lzw.MSB, 8)
		}
	case "ASCII85Decode", "A85":
		text, _, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("<~")), []byte("~"))
		r = ascii85.NewDecoder(bytes.NewReader(text))
	case "ASCIIHexDecode", "AHx":
		return appendHex(nil, data), nil
	case "RunLengthDecode", "RL":
		r = bytes.NewReader(expandRuns(data, document.MaxTextBytes))
	case "Crypt":
		return data, nil
	default:
		err = fmt.Errorf("unknown filter %q", filter)
	}
	if err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(make([]byte, 0, min(6*len(data), 1<<22)+bytes.MinRead))
	_, err = out.ReadFrom(io.LimitReader(r, document.MaxTextBytes+1))
	f.unpacked += out.Len()
	if err := cmp.Or(
		document.LimitBytes(out.Len(), document.MaxTextBytes, "in one stream"),
		document.LimitUnpacked(f.unpacked),
		err,
	); err != nil {
		return nil, err
	}
	// Some writers leave the checksum out, but a wrong one means damage.
	if sum := data[len(data)-source.Len():]; r == f.flate && len(sum) >= 4 && bigEndian(sum[:4]) != adler32.Checksum(out.Bytes()) {
		return nil, errors.New("wrong checksum")
	}
	return unpredict(out.Bytes(), parameters)
}

// inflate steps over the zlib header. One decompressor serves the whole file.
func (f *file) inflate(source *bytes.Reader) (io.Reader, error) {
	if _, err := source.Seek(2, io.SeekStart); err != nil {
		return nil, err
	}
	if resetter, ok := f.flate.(flate.Resetter); ok {
		return f.flate, resetter.Reset(source, nil)
	}
	f.flate = flate.NewReader(source)
	return f.flate, nil
}

// expandRuns undoes run-length coding, and stops once it is past limit.
func expandRuns(data []byte, limit int) []byte {
	var out []byte
	for len(data) > 1 && data[0] != 128 && len(out) <= limit {
		if n := int(data[0]); n < 128 {
			n = min(n+2, len(data))
			out, data = append(out, data[1:n]...), data[n:]
		} else {
			out, data = append(out, bytes.Repeat(data[1:2], 257-n)...), data[2:]
		}
	}
	return out
}

// unpredict undoes the PNG predictors that writers apply to data other than
// pictures.
func unpredict(data []byte, parameters lib.Value) ([]byte, error) {
	if parameters.Key("Predictor").Int64() <= 1 {
		return data, nil
	}
	width := int(min(max(parameters.Key("Columns").Int64(), 1), int64(len(data))))
	out := make([]byte, width, width+len(data))
	for len(data) > 0 {
		method, row := data[0], data[1:min(width+1, len(data))]
		data = data[1+len(row):]
		var left byte
		for _, b := range row {
			up := out[len(out)-width]
			switch method {
			case 0:
			case 1:
				b += left
			case 2:
				b += up
			case 3:
				b += byte((int(left) + int(up)) / 2)
			default:
				return nil, fmt.Errorf("unknown predictor %d", method)
			}
			out, left = append(out, b), b
		}
	}
	return out[width:], nil
}
