package pipeline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kebiao/export"
	"kebiao/ingest"
	"kebiao/internal/atomicfile"
	"kebiao/schedule"
)

// ErrIsInput is the refusal to write over a file that was read.
var ErrIsInput = errors.New("the output would replace an input")

// The formats of the outputs that go with every other.
const (
	DataFormat   = "json"
	ReportFormat = "report"
)

// A Writer stores the outputs of one run. It may write several timetables at once.
type Writer struct {
	Formats []export.Format
	Options export.Options
	// Templates replace the built-in ones of the formats that they are filed under.
	Templates map[string][]byte
	// Explain words a format's failure for the report, in Chinese.
	Explain func(error) string
	// Bare leaves out the report, and the data file unless Formats has it.
	Bare bool
	// Workers is how many of one timetable's formats are made at a time. Zero means one.
	Workers int

	inputs fileSet
	// naming guards written, which holds digests of the paths that are taken,
	// and so keeps one input's outputs from replacing another's.
	naming  sync.Mutex
	written map[pathDigest]struct{}
}

type pathDigest [12]byte

func digestPath(path string) pathDigest {
	sum := sha256.Sum256([]byte(nameKey(path)))
	return pathDigest(sum[:])
}

// An Output is one file of a timetable.
type Output struct {
	// Format is the name of a format, or ReportFormat.
	Format string
	Path   string
	// Instead is the usual path, if another file was in the way there.
	Instead string
	// Backup is where the file's former, hand-edited content was put, if it had any.
	Backup string
	Notes  []export.Note
	// Err is why the format could not be made. There is then no file.
	Err error
}

// Render returns a settled schedule in one format, and an Output that has no path yet.
func (w *Writer) Render(s *schedule.Schedule, format export.Format) (data []byte, out Output) {
	out.Format = format.Name
	defer Catch(&out.Err)
	opts := w.Options
	opts.Template = w.Templates[format.Name]
	var b bytes.Buffer
	if out.Err = format.Write(&b, s, opts); out.Err == nil {
		out.Notes = format.Notes(s, opts)
	}
	return b.Bytes(), out
}

// WriteFile stores data at a path that the user chose, replacing whatever is there but an input.
func (w *Writer) WriteFile(path string, data []byte) error {
	if w.IsInput(path) {
		return ErrIsInput
	}
	return atomicfile.Write(atomicfile.File{Path: path, Data: data})
}

// Protect names files that the run reads, so that none is ever replaced. Call it before writing.
func (w *Writer) Protect(paths ...string) {
	if w.inputs == nil {
		w.inputs = fileSet{}
	}
	w.inputs.add(paths...)
}

// IsInput reports whether path is a protected file, by whatever name.
func (w *Writer) IsInput(path string) bool { return w.inputs.has(path) }

// WriteFolder stores all the files of a settled timetable, or none. A format that cannot be made fails alone: see [Output.Err].
func (w *Writer) WriteFolder(folder string, source *Source, t *Timetable) (outputs []Output, err error) {
	defer Catch(&err)
	set := &outputSet{Writer: w, folder: folder, source: source, timetable: t, stem: cmp.Or(t.stem, joinNames(source.Stem, t.Label))}
	if err := set.plan(t.Schedule); err != nil {
		return nil, err
	}
	if err := atomicfile.Write(set.files...); err != nil {
		return nil, err
	}
	return set.outputs, nil
}

// An outputSet is the files of one timetable, which one report lists.
type outputSet struct {
	*Writer
	folder, stem string
	source       *Source
	timetable    *Timetable

	// variant numbers the stem that the report has. See variantOf.
	variant  int
	manifest manifest
	// oldReport and oldBody are the report that an earlier run wrote from this source, if any.
	oldReport, oldBody []byte

	files   []atomicfile.File
	outputs []Output
}

// variantOf returns the nth choice of a stem: 课程表, 课程表.kebiao, 课程表.kebiao-2 and so on.
func variantOf(stem string, n int) string {
	switch n {
	case 0:
		return stem
	case 1:
		return stem + ".kebiao"
	}
	return fmt.Sprintf("%s.kebiao-%d", stem, n)
}

func (o *outputSet) path(name string) string { return filepath.Join(o.folder, name) }

func (o *outputSet) reportPath(variant int) string {
	return o.path(variantOf(o.stem, variant) + reportSuffix)
}

func (o *outputSet) plan(s *schedule.Schedule) error {
	formats := o.Formats
	if data, _ := export.Lookup(DataFormat); !o.Bare && !o.asksFor(data) && !o.isOwnDataFile(data) {
		formats = append(slices.Clone(formats), data)
	}
	contents := make([][]byte, len(formats))
	o.outputs = make([]Output, len(formats))
	Each(len(formats), min(len(formats), max(o.Workers, 1)), func(i int) { contents[i], o.outputs[i] = o.Render(s, formats[i]) })
	listed := o.placeAll(formats, contents)
	switch {
	case o.Bare && o.oldReport == nil:
		return nil
	// A bare run only renews the checksums, or its own files would pass for edited ones.
	case o.Bare:
		return o.addManifest(o.oldBody)
	}
	var b bytes.Buffer
	if err := export.WriteReport(&b, s, export.ReportOptions{Crops: o.timetable.crops, Files: listed}); err != nil {
		return fmt.Errorf("making the report: %w", err)
	}
	return o.addReport(b.Bytes())
}

// placeAll finds names for the outputs and the report, and describes the outputs for that.
func (o *outputSet) placeAll(formats []export.Format, contents [][]byte) (listed []export.ReportFile) {
	o.naming.Lock()
	defer o.naming.Unlock()
	o.findReport()
	for i, format := range formats {
		out := &o.outputs[i]
		file := export.ReportFile{Name: format.FileName(o.stem), Notes: out.Notes, Loading: format.Loading()}
		if out.Err == nil {
			file.Name = o.place(format, contents[i], out)
		} else if file.Failure = out.Err.Error(); o.Explain != nil {
			file.Failure = o.Explain(out.Err)
		}
		listed = append(listed, file)
	}
	if !o.Bare {
		o.outputs = append(o.outputs, o.placeReport())
	}
	return listed
}

func (o *outputSet) placeReport() Output {
	out := Output{Format: ReportFormat, Path: o.reportPath(o.variant)}
	o.take(out.Path)
	if o.variant > 0 {
		out.Instead = o.reportPath(0)
	}
	if o.oldReport != nil && checksum(o.oldBody) != o.manifest.Report {
		out.Backup = o.backUp(out.Path, o.oldReport)
	}
	return out
}

func (o *outputSet) addReport(body []byte) error {
	o.manifest.Report = checksum(body)
	return o.addManifest(body)
}

func (o *outputSet) addManifest(body []byte) error {
	report, err := o.manifest.appendTo(body)
	o.files = append(o.files, atomicfile.File{Path: o.reportPath(o.variant), Data: report})
	return err
}

func (o *outputSet) asksFor(format export.Format) bool {
	return slices.ContainsFunc(o.Formats, func(f export.Format) bool { return f.Name == format.Name })
}

// isOwnDataFile reports whether what was read lies just where its data file would go, and so serves as that.
func (o *outputSet) isOwnDataFile(data export.Format) bool {
	usual := o.path(data.FileName(o.stem))
	return o.source.isData && SameFile(o.source.Path, usual) || o.timetable.Edited != "" && SameFile(o.timetable.Edited, usual)
}

// findReport settles on the first report that is this source's or is yet to be written.
func (o *outputSet) findReport() {
	o.manifest = newManifest(o.source, o.timetable, o.folder)
	for ; ; o.variant++ {
		path := o.reportPath(o.variant)
		if o.isReserved(path) {
			continue
		}
		if !exists(path) {
			return
		}
		report := readRegular(path)
		old, body, ok := splitReport(report)
		if !ok {
			continue
		}
		// A data file stands in for the source that it was made from.
		standsIn := old.listsInput(o.source, o.folder)
		if !standsIn && !old.sameSource(o.manifest) {
			continue
		}
		if !standsIn {
			old.origin = o.manifest.origin
		}
		o.manifest, o.oldReport, o.oldBody = old, report, body
		return
	}
}

// place finds a name for one format's content, and returns it.
func (o *outputSet) place(format export.Format, content []byte, out *Output) string {
	for n := o.variant; ; n++ {
		name := format.FileName(variantOf(o.stem, n))
		out.Path = o.path(name)
		if o.isReserved(out.Path) {
			continue
		}
		if exists(out.Path) {
			old, listed := readRegular(out.Path), o.manifest.Files[name]
			switch {
			case old == nil:
				continue
			case checksum(old) == listed || bytes.Equal(old, content):
			case listed != "" && format.Name == DataFormat:
				out.Backup = o.backUp(out.Path, old)
			default:
				continue
			}
		}
		if n > 0 {
			out.Instead = o.path(format.FileName(o.stem))
		}
		o.manifest.Files[name] = checksum(content)
		o.add(out.Path, content)
		return name
	}
}

func (o *outputSet) backUp(path string, content []byte) string {
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s%s%d%s", strings.TrimSuffix(path, extension), backupMark, n, extension)
		if !exists(backup) && !o.isReserved(backup) {
			o.add(backup, content)
			return backup
		}
	}
}

func (o *outputSet) add(path string, content []byte) {
	o.take(path)
	o.files = append(o.files, atomicfile.File{Path: path, Data: content})
}

func (w *Writer) take(path string) {
	if w.written == nil {
		w.written = map[pathDigest]struct{}{}
	}
	w.written[digestPath(path)] = struct{}{}
}

func (w *Writer) isReserved(path string) bool {
	_, taken := w.written[digestPath(path)]
	return taken || w.IsInput(path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// readRegular returns nil for what kebiao cannot have written: a link, a folder, or a file that is huge or unreadable.
func readRegular(path string) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > ingest.MaxFileBytes {
		return nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	return content
}
