package mhtml

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

const (
	maxParts     = 10 * document.MaxSheets
	maxNesting   = 8
	maxHeaderLen = 8 << 10
)

type archive struct {
	parts []*part
	// byName finds a part by its location, by cid: and its id, or by a slash and
	// its file name. A file name that several parts share maps to nil.
	byName map[string]*part
	// start names the main part, if the file says which it is.
	start     string
	omissions []document.Omission
}

type part struct {
	headers map[string]string
	body    []byte
	// unterminated is set if the file ends before the part's closing boundary.
	unterminated bool
	// binary is set once the part is known to be no text, which no budget would charge for.
	binary bool
}

func (p *part) id() string { return "cid:" + strings.Trim(p.headers["content-id"], "<>") }

func (p *part) location() string {
	if location := p.headers["content-location"]; location != "" {
		return location
	}
	return p.id()
}

// add files an entity, or the entities in it.
func (a *archive) add(entity []byte, depth int) {
	headers, body := cutHeaders(entity)
	kind := headers["content-type"]
	if !strings.HasPrefix(strings.ToLower(kind), "multipart/") || depth == maxNesting {
		a.file(&part{headers: headers, body: body})
		return
	}
	if start := parameter(kind, "start"); start != "" {
		a.start = nameKey("cid:" + strings.Trim(start, "<>"))
	}
	boundary := findBoundary(body, parameter(kind, "boundary"))
	from, at := -1, 0
	for line := range bytes.Lines(body) {
		rest, isBoundary := bytes.CutPrefix(bytes.TrimSpace(line), boundary)
		if isBoundary && (len(rest) == 0 || string(rest) == "--") {
			if from >= 0 && len(a.parts) <= maxParts {
				a.add(body[from:at], depth+1)
			}
			from = at + len(line)
			if len(rest) > 0 {
				from = -1
			}
		}
		at += len(line)
	}
	if from >= 0 && len(bytes.TrimSpace(body[from:])) > 0 {
		if a.add(body[from:], depth+1); len(a.parts) > 0 {
			a.parts[len(a.parts)-1].unterminated = true
		}
	}
}

// findBoundary returns the line that parts the body: the declared one if it is
// there, or else the first that looks like one.
func findBoundary(body []byte, declared string) []byte {
	boundary := []byte("--" + declared)
	if declared != "" && bytes.Contains(body, boundary) {
		return boundary
	}
	for line := range bytes.Lines(body) {
		if bytes.HasPrefix(line, []byte("--")) {
			return bytes.TrimSpace(line)
		}
	}
	return boundary
}

func (a *archive) file(p *part) {
	a.parts = append(a.parts, p)
	for _, name := range []string{nameKey(p.location()), nameKey(p.id())} {
		if a.byName[name] == nil {
			a.byName[name] = p
		}
	}
	short := "/" + path.Base(nameKey(p.location()))
	if other, shared := a.byName[short]; !shared {
		a.byName[short] = p
	} else if other != p {
		a.byName[short] = nil
	}
}

// cutHeaders reads headers up to a blank line, or up to a line that is none.
func cutHeaders(entity []byte) (headers map[string]string, body []byte) {
	headers = map[string]string{}
	last := ""
	for len(entity) > 0 {
		raw, rest, _ := bytes.Cut(entity, []byte("\n"))
		line := strings.TrimSpace(string(raw[:min(len(raw), maxHeaderLen)]))
		name, value, found := strings.Cut(line, ":")
		switch {
		case line == "" && last != "":
			return headers, rest
		case line == "":
		case found && name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-") == "" && (last == "" || raw[0] > ' ' || strings.HasPrefix(name, "Content-")):
			last = strings.ToLower(name)
			headers[last] = strings.TrimSpace(value)
		case last != "" && line[0] != '<' && !strings.HasPrefix(line, "--") && (raw[0] <= ' ' || strings.HasSuffix(headers[last], ";")):
			if len(headers[last]) < maxHeaderLen {
				headers[last] += line
			}
		default:
			return headers, entity
		}
		entity = rest
	}
	return headers, nil
}

// parameter returns a header's parameter, quoted or not.
func parameter(header, name string) string {
	for item := range strings.SplitSeq(header, ";") {
		if key, value, _ := strings.Cut(item, "="); strings.EqualFold(strings.TrimSpace(key), name) {
			return strings.Trim(value, `"' `)
		}
	}
	return ""
}

// content undoes the transfer encoding, keeping all that can be decoded.
func (p *part) content() []byte {
	switch strings.ToLower(strings.Trim(p.headers["content-transfer-encoding"], `"; `)) {
	case "base64":
		return decodeBase64(p.body)
	case "quoted-printable":
		return decodeQuoted(p.body)
	}
	return p.body
}

func decodeBase64(body []byte) []byte {
	// MIME ignores what is not in the alphabet, such as the mark that a mail server leaves where it breaks a line.
	body = slices.DeleteFunc(slices.Clone(body), func(c byte) bool {
		return (c < 'A' || c > 'Z') && (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '+' && c != '/' && c != '='
	})
	var decoded []byte
	// Some writers encode and pad each chunk on its own.
	for chunk := range bytes.SplitSeq(body, []byte("=")) {
		decoded, _ = base64.RawStdEncoding.AppendDecode(decoded, chunk)
	}
	return decoded
}

// decodeQuoted is lenient where mime/quotedprintable is not: templates filled in
// by a server have very long lines, raw bytes and bare equals signs.
func decodeQuoted(body []byte) []byte {
	// A writer that escapes no equals sign has encoded nothing, and its
	// width=80 must not become a byte.
	if !bytes.Contains(body, []byte("=3D")) && !bytes.Contains(body, []byte("=3d")) && bytes.Contains(body, []byte(`="`)) {
		return body
	}
	decoded := make([]byte, 0, len(body))
	for {
		before, after, found := bytes.Cut(body, []byte("="))
		if decoded = append(decoded, before...); !found {
			return decoded
		}
		var escaped [1]byte
		if rest, soft := bytes.CutPrefix(bytes.TrimLeft(after, " \t\r"), []byte("\n")); soft {
			body = rest
		} else if n, _ := hex.Decode(escaped[:], after[:min(len(after), 2)]); n == 1 {
			decoded, body = append(decoded, escaped[0]), after[2:]
		} else {
			decoded, body = append(decoded, '='), after
		}
	}
}
