package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

const convertAbout = `读取任意版式的课表文件（PDF、Excel、Word、网页、截图、粘贴的文字、其他课表软件的文件），然后导入或导出。
import=true 保存到课表，再次导入会列出变动并保留个人选择；to 转换成其他格式；两者都不填，则只返回读到的内容供核对。不给文件而只填 to，则导出已保存的课表。
review 里 kind=assumption 是工具代填的估计（如开学日期），kind=doubt 是可能读错的地方，都要转告用户。知道开学日期和作息时，请填 start 和 bells。`

type convertRequest struct {
	Content       string `json:"content,omitempty" jsonschema:"文本形式的课表：文字、Markdown、CSV、HTML、ICS 等"`
	ContentBase64 string `json:"contentBase64,omitempty" jsonschema:"任意文件的 Base64"`
	Filename      string `json:"filename,omitempty" jsonschema:"原文件名"`
	Path          string `json:"path,omitempty" jsonschema:"本机文件的路径，可代替 content"`
	Only          string `json:"only,omitempty" jsonschema:"文件里有多份课表时，要哪个班级或哪个人的"`

	Start       schedule.Date     `json:"start,omitzero" jsonschema:"第1周中的任意一天"`
	CurrentWeek int               `json:"currentWeek,omitempty" jsonschema:"今天是第几周，可代替 start"`
	Weeks       int               `json:"weeks,omitempty" jsonschema:"学期的周数"`
	Bells       string            `json:"bells,omitempty" jsonschema:"各节的时间，如 08:00-08:45,08:55-09:40"`
	SundayFirst *bool             `json:"sundayFirst,omitempty"`
	NoHolidays  bool              `json:"noHolidays,omitempty" jsonschema:"法定节假日照常上课"`
	Off         []string          `json:"off,omitempty" jsonschema:"停课的日子，如 2026-11-06 或 2026-11-05..2026-11-06"`
	Makeup      map[string]string `json:"makeup,omitempty" jsonschema:"调休：补课的日期→补哪一天的课"`

	Import    bool        `json:"import,omitempty"`
	TermID    string      `json:"termId,omitempty" jsonschema:"导入到或导出哪个学期；通常可省略"`
	Mode      agenda.Mode `json:"mode,omitempty" jsonschema:"add 作为补充，replace 取代该学期导入过的文件，new 另存为新学期；默认自动判断"`
	To        []format    `json:"to,omitempty"`
	OutputDir string      `json:"outputDir,omitempty" jsonschema:"把导出的文件写到本机的这个文件夹，而不是直接返回"`
	agenda.Write
}

type convertResult struct {
	// Schedule is the canonical JSON of a document that is neither imported nor exported.
	Schedule json.RawMessage       `json:"schedule,omitempty"`
	Review   []schedule.ReviewItem `json:"review"`
	Files    []exportedFile        `json:"files,omitempty"`
	*agenda.Receipt
}

// A documentError names the document that could not be read.
type documentError struct {
	name string
	error
}

func (e *documentError) Unwrap() error { return e.error }

func (s *session) convertTool() tool {
	t := newTool("schedule_convert", "读取课表文件", convertAbout, s.convert)
	if schema := t.InputSchema.(*jsonschema.Schema); !s.local {
		delete(schema.Properties, "path")
		delete(schema.Properties, "outputDir")
	}
	return t
}

func (s *session) convert(ctx context.Context, r convertRequest) (result convertResult, err error) {
	if fault := s.check(r); fault != nil {
		return result, fault
	}
	var source *pipeline.Source
	if r.documents() == 0 {
		saved, name, err := s.Service.Schedule(ctx, r.TermID)
		if err != nil {
			return result, err
		}
		source = pipeline.Saved(s.Service.Store.Path(), name, saved)
	} else if source, err = s.read(r); err != nil {
		return result, err
	}
	read := source.Timetables[0].Schedule
	result.Review = reworded(read.Review, wording.ForTool)
	if r.documents() == 0 {
		result.Review = reworded(read.Review, wording.ForTermRecord)
	}
	// Files come first, so that a call which fails has changed nothing in the store.
	if result.Files, err = s.export(r, source); err != nil {
		return result, err
	}
	switch {
	case r.Import:
		return s.save(ctx, r, read, result)
	case len(r.To) == 0:
		result.Schedule, err = scheduleJSON(read)
	}
	return result, err
}

func reworded(items []schedule.ReviewItem, reword func(string) string) []schedule.ReviewItem {
	items = append([]schedule.ReviewItem{}, items...)
	for i := range items {
		items[i].Message = reword(items[i].Message)
	}
	return items
}

func (r convertRequest) documents() (n int) {
	for _, given := range []string{r.Content, r.ContentBase64, r.Path} {
		if given != "" {
			n++
		}
	}
	return n
}

func (s *session) check(r convertRequest) *entity.Fault {
	exportsSaved := len(r.To) > 0 && !r.Import
	switch {
	case r.Path != "" && !s.local:
		return entity.Faulty("path", message.OnlyOverStdio.With())
	case r.OutputDir != "" && !s.local:
		return entity.Faulty("outputDir", message.OnlyOverStdio.With())
	case r.documents() > 1 || r.documents() == 0 && !exportsSaved:
		return entity.Faulty("content", message.OneDocument.With())
	case r.OutputDir != "" && len(r.To) == 0:
		return entity.Missing("to")
	case r.Start != 0 && r.CurrentWeek != 0:
		return entity.Faulty("start", message.FlagsConflict.With("start", "currentWeek"))
	}
	return cmp.Or(entity.Within("weeks", r.Weeks, 0, notation.MaxWeek), entity.Within("currentWeek", r.CurrentWeek, 0, notation.MaxWeek))
}

// read returns a source with one settled timetable.
func (s *session) read(r convertRequest) (*pipeline.Source, error) {
	terms, err := s.terms(r)
	if err != nil {
		return nil, err
	}
	in, err := r.input()
	var source *pipeline.Source
	if err == nil {
		source, err = pipeline.Read(in, pipeline.ReadOptions{Now: s.Service.Now(), Near: terms.Near()})
	}
	if err == nil {
		err = terms.Settle(source)
	}
	if err == nil && r.Only != "" {
		err = pipeline.Keep([]*pipeline.Source{source}, []string{r.Only})
	}
	if err != nil {
		return nil, &documentError{cmp.Or(r.Path, r.Filename, "content"), err}
	}
	if len(source.Timetables) > 1 {
		var names message.List
		for _, t := range source.Timetables {
			names = append(names, cmp.Or(t.Name(), t.Label))
		}
		return nil, entity.Faulty("only", message.ChooseTimetable.With(names))
	}
	return source, nil
}

func (r convertRequest) input() (pipeline.Input, error) {
	name := filepath.Base("/" + strings.ReplaceAll(r.Filename, `\`, "/"))
	name = strings.Trim(name, `/\`)
	switch {
	case r.Path != "":
		return pipeline.Load(r.Path)
	case r.Content != "":
		return pipeline.NewInput(name, strings.NewReader(r.Content))
	}
	encoded := r.ContentBase64
	if header, rest, found := strings.Cut(encoded, ","); found && strings.HasPrefix(header, "data:") {
		encoded = rest
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if err != nil {
		return pipeline.Input{}, entity.Faulty("contentBase64", message.NotBase64.With())
	}
	return pipeline.NewInput(name, bytes.NewReader(data))
}

func (s *session) terms(r convertRequest) (terms pipeline.Terms, err error) {
	given := termfile.Settings{Start: r.Start, Weeks: r.Weeks, SundayFirst: r.SundayFirst}
	if r.NoHolidays {
		given.Holidays = schedule.NoHolidays
	}
	if r.Bells != "" {
		given.Bells.Periods, err = termfile.ParseBellList(r.Bells)
	}
	err = inField("bells", err)
	for _, days := range r.Off {
		err = cmp.Or(err, inField("off", given.AddOff(days)))
	}
	for day, follows := range r.Makeup {
		err = cmp.Or(err, inField("makeup", given.AddMakeup(day, follows)))
	}
	// Answers that cannot be read leave estimates, which the review reports.
	saved := func(semester string) termfile.Settings {
		answers, _ := s.Home.Term(semester)
		return answers
	}
	return pipeline.Terms{Today: schedule.DateOf(s.Service.Now()), CurrentWeek: r.CurrentWeek, Flags: given, Saved: saved}, err
}

func inField(field string, err error) error {
	if phrase, ok := err.(*message.Phrase); ok { //nolint:errorlint // Package termfile returns them bare.
		return entity.Faulty(field, phrase)
	}
	return err
}

func (s *session) save(ctx context.Context, r convertRequest, read *schedule.Schedule, result convertResult) (convertResult, error) {
	parameters, err := json.Marshal(r)
	if err != nil {
		return result, err
	}
	receipt, err := s.Service.ImportSchedule(ctx, agenda.Document{Schedule: read, Into: r.TermID, Mode: r.Mode, Write: r.Write,
		Fingerprint: fmt.Sprintf("%x", sha256.Sum256(parameters))})
	if err != nil {
		return result, err
	}
	result.Receipt, result.Review = &receipt, reworded(receipt.Review, wording.ForTool)
	return result, nil
}

// scheduleJSON leaves out the review, which the result has already.
func scheduleJSON(s *schedule.Schedule) (json.RawMessage, error) {
	var data bytes.Buffer
	if err := schedule.WriteJSON(&data, s); err != nil {
		return nil, err
	}
	var file struct {
		Schedule entity.Fields `json:"schedule"`
	}
	if err := json.Unmarshal(data.Bytes(), &file); err != nil {
		return nil, err
	}
	delete(file.Schedule, "review")
	return json.Marshal(file.Schedule)
}
