package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/atomicfile"
	"kebiao/internal/message"
	"kebiao/templates"
)

// A builtInTemplate is a starting point for --template, which tells its format from the file's name.
type builtInTemplate struct {
	format, file string
	content      func() []byte
}

func builtInTemplates() []builtInTemplate {
	return []builtInTemplate{
		{"md", "timetable.md.tmpl", func() []byte { return []byte(templates.Markdown()) }},
		{"html", "timetable.html.tmpl", func() []byte { return []byte(templates.HTML()) }},
		{"docx", "timetable.docx", templates.Word},
	}
}

func templateNames() (names message.List) {
	for _, t := range builtInTemplates() {
		names = append(names, t.format)
	}
	return names
}

func newTemplateCommand(c *console) *cobra.Command {
	var output destination
	command := &cobra.Command{
		Use:         "template",
		Short:       message.TemplateShort.In(c.language),
		Annotations: c.helpParts(message.TemplateUsage.With(strings.Join(templateNames(), "|")), message.TemplateNotes),
		Example:     "kebiao template html\nkebiao convert 课程表.pdf --template timetable.html.tmpl",
		ValidArgs:   templateNames(),
		RunE:        func(_ *cobra.Command, formats []string) error { return c.writeTemplates(formats, output) },
	}
	c.flagsOf(command).value("output", "o", message.FlagTemplateOutput, nil, func(path string) error {
		output = destination(path)
		return nil
	})
	return command
}

func (c *console) writeTemplates(formats []string, output destination) error {
	for _, format := range formats {
		if !slices.Contains(templateNames(), format) {
			return usageError{message.NoSuchTemplate.With(format, templateNames())}
		}
	}
	var files []atomicfile.File
	for _, t := range builtInTemplates() {
		if len(formats) == 0 || slices.Contains(formats, t.format) {
			files = append(files, atomicfile.File{Path: filepath.Join(string(output), t.file), Data: t.content()})
		}
	}
	if output.isSingle() {
		if len(files) > 1 {
			return usageError{message.OneTemplateOnly.With(string(output), templateNames())}
		}
		if output == standardStream {
			_, err := c.stdout.Write(files[0].Data)
			return err
		}
		files[0].Path = string(output)
	}
	for _, file := range files {
		// A file that differs may hold someone's edits.
		if old, _ := os.ReadFile(file.Path); exists(file.Path) && !bytes.Equal(old, file.Data) {
			return message.TemplateExists.With(file.Path)
		}
	}
	if err := atomicfile.Write(files...); err != nil {
		return err
	}
	for _, file := range files {
		c.say(message.TemplateWritten.With(file.Path))
	}
	c.paragraph(message.TemplateHint.With(files[0].Path))
	return nil
}
