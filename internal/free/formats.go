package free

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"time"
)

// A Format is one kind of document. Its name is also its file's extension.
type Format struct {
	Name  string
	write func(*Table, time.Time) ([]byte, error)
}

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{{"xlsx", writeExcel}, {"html", sealed(writeHTML)}, {"md", sealed(writeMarkdown)}}
}

// Render returns the document. The time stamps it.
func (f Format) Render(t *Table, now time.Time) ([]byte, error) { return f.write(t, now) }

// application names the writer of a workbook. Any program that saves it again puts its own name there.
const application = "kebiao free"

const sealOpen = "<!-- kebiao-free "

func seal(body []byte) []byte {
	sum := sha256.Sum256(body)
	return fmt.Appendf(bytes.Clone(body), "%s%x -->\n", sealOpen, sum[:8])
}

// sealed ends a text with its own checksum.
func sealed(write func(*Table) ([]byte, error)) func(*Table, time.Time) ([]byte, error) {
	return func(t *Table, _ time.Time) ([]byte, error) {
		body, err := write(t)
		return seal(body), err
	}
}

// IsUnedited reports whether a file is as a [Format] wrote it, so that nothing is lost by replacing it.
func IsUnedited(data []byte) bool {
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		part, err := archive.Open("docProps/app.xml")
		if err != nil {
			return false
		}
		defer part.Close()
		// The name is near the start, and a stranger's file may be of any size.
		head := make([]byte, 2048)
		n, _ := io.ReadFull(part, head)
		return bytes.Contains(head[:n], []byte("<Application>"+application+"<"))
	}
	at := bytes.LastIndex(data, []byte(sealOpen))
	return at >= 0 && bytes.Equal(seal(data[:at]), data)
}
