package mcpserver

import (
	"bytes"
	"mime"
	"net/url"
	"path/filepath"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
)

// A format is the name of an output.
type format string

// Values implements [entity.Enum].
func (format) Values() (names []string) {
	for _, f := range export.Formats() {
		names = append(names, f.Name)
	}
	return names
}

// An exportedFile is at Path, or is the text Content, or is attached to the result under URI.
type exportedFile struct {
	Format  string   `json:"format"`
	Name    string   `json:"name,omitempty"`
	Path    string   `json:"path,omitempty"`
	Content string   `json:"content,omitempty"`
	URI     string   `json:"uri,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	Error   string   `json:"error,omitempty"`

	binary []byte
}

func (r convertResult) attachments() (contents []mcp.Content) {
	for _, f := range r.Files {
		if f.binary != nil {
			contents = append(contents, &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: f.URI, MIMEType: mime.TypeByExtension(filepath.Ext(f.Name)), Blob: f.binary}})
		}
	}
	return contents
}

func (s *session) export(r convertRequest, source *pipeline.Source) (files []exportedFile, err error) {
	writer := &pipeline.Writer{Options: export.Options{Now: s.Service.Now(), Alarm: export.DefaultAlarm}}
	for _, name := range r.To {
		if f, ok := export.Lookup(string(name)); ok {
			writer.Formats = append(writer.Formats, f)
		}
	}
	if r.OutputDir != "" && !r.DryRun {
		writer.Protect(r.Path, s.Service.Store.Path())
		outputs, err := writer.WriteFolder(r.OutputDir, source, source.Timetables[0])
		for _, out := range outputs {
			files = append(files, describe(out))
		}
		return files, err
	}
	for _, f := range writer.Formats {
		data, out := writer.Render(source.Timetables[0].Schedule, f)
		file := describe(out)
		switch file.Name = f.FileName(source.Stem); {
		case out.Err != nil:
		case utf8.Valid(data) && !bytes.ContainsRune(data, 0):
			file.Content = string(data)
		default:
			file.URI, file.binary = "schedule://export/"+url.PathEscape(file.Name), data
		}
		files = append(files, file)
	}
	return files, nil
}

func describe(out pipeline.Output) exportedFile {
	if out.Err != nil {
		return exportedFile{Format: out.Format, Error: wording.Explain(out.Err).Cause.In(message.Chinese)}
	}
	file := exportedFile{Format: out.Format, Path: out.Path}
	for _, note := range out.Notes {
		file.Notes = append(file.Notes, note.Chinese)
	}
	return file
}
