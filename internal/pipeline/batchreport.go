package pipeline

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kebiao/internal/atomicfile"
	"kebiao/internal/markup"
)

const (
	batchReportStem = "批量汇总"
	// maxSkippedListed keeps a folder full of other things from burying the report.
	maxSkippedListed = 50
)

// A BatchReport sums up the conversion of many inputs. Its texts are Chinese.
type BatchReport struct {
	// Arguments are what the user named. A later run over the same folders replaces the report.
	Arguments []string
	Time      time.Time
	Semester  string
	// Inputs counts the files that were found, and Failed those that gave an error.
	Inputs, Failed int
	// Common is what concerns many timetables, such as an estimated start.
	Common []string
	// Skipped and SkippedOutputs are those of the [Finder].
	Skipped        []string
	SkippedOutputs int
	// Shelf holds the rows.
	Shelf *Shelf

	all, concerned       spool
	timetables, concerns int
}

// A BatchRow is one timetable, or one input that gave none.
type BatchRow struct {
	Input, Owner, Semester string
	Meetings               int
	// Files are the names of the outputs.
	Files []string
	// Concerns are the reasons for which it needs a look.
	Concerns []string
}

// Add appends a row.
func (r *BatchReport) Add(row BatchRow) {
	owner, meetings := cmp.Or(row.Owner, "—"), "—"
	if len(row.Files) > 0 {
		r.timetables, meetings = r.timetables+1, fmt.Sprint(row.Meetings)
	}
	r.all.addLine(r.Shelf, markup.Row(row.Input, owner, cmp.Or(row.Semester, "—"), meetings, cmp.Or(strings.Join(row.Files, "、"), "未生成")))
	if len(row.Concerns) > 0 {
		r.concerns++
		r.concerned.addLine(r.Shelf, markup.Row(row.Input, owner, strings.Join(row.Concerns, "\n")))
	}
}

// WriteBatchReport stores the report in the folder.
func (w *Writer) WriteBatchReport(folder string, r *BatchReport) (Output, error) {
	set := &outputSet{Writer: w, folder: folder, stem: batchReportStem, source: &Source{checksum: r.identity(folder)}, timetable: &Timetable{}}
	w.naming.Lock()
	set.findReport()
	out := set.placeReport()
	w.naming.Unlock()
	body, err := r.markdown()
	if err == nil {
		err = set.addReport(body)
	}
	if err != nil {
		return out, err
	}
	return out, atomicfile.Write(set.files...)
}

func (r *BatchReport) identity(outputFolder string) string {
	var places []string
	for _, arg := range r.Arguments {
		path, err := filepath.Abs(arg)
		if err != nil || IsAddress(arg) {
			path = arg
		} else if !isFolder(path) && !strings.EqualFold(filepath.Ext(path), ".zip") {
			path = filepath.Dir(path)
		}
		places = append(places, placeOf(path, outputFolder))
	}
	slices.Sort(places)
	return checksum([]byte(strings.Join(slices.Compact(places), "")))
}

func (r *BatchReport) markdown() ([]byte, error) {
	const roomForTheRest = 64 << 10
	var b bytes.Buffer
	b.Grow(r.all.size + r.concerned.size + roomForTheRest)
	list := func(heading string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&b, "\n## %s\n\n", heading)
		}
		for _, item := range items {
			fmt.Fprintf(&b, "- %s\n", markup.Line(item))
		}
	}
	fmt.Fprintf(&b, "# 批量转换汇总\n\n- **处理时间**：%s\n- **学期**：%s\n- **输入**：%d 个文件，其中 %d 个出错\n- **结果**：%d 份课表，%d 项需要查看\n\n## 需要查看\n\n",
		r.Time.Format(time.DateTime), r.Semester, r.Inputs, r.Failed, r.timetables, r.concerns)
	if r.concerns == 0 {
		b.WriteString("没有出错、存疑、重复或学期不同的文件。\n")
	} else {
		fmt.Fprintln(&b, markup.Table([]string{"输入", "谁的课表", "原因"}, nil))
	}
	if err := r.concerned.copyTo(&b); err != nil {
		return nil, err
	}
	list("假设与说明", r.Common)
	fmt.Fprintf(&b, "\n## 全部结果\n\n%s\n", markup.Table([]string{"输入", "谁的课表", "学期", "排课条数", "生成的文件"}, nil))
	if err := r.all.copyTo(&b); err != nil {
		return nil, err
	}
	skipped := slices.Clone(r.Skipped[:min(len(r.Skipped), maxSkippedListed)])
	if more := len(r.Skipped) - len(skipped); more > 0 {
		skipped = append(skipped, fmt.Sprintf("另有 %d 个", more))
	}
	if r.SkippedOutputs > 0 {
		skipped = append(skipped, fmt.Sprintf("kebiao 先前生成的 %d 个文件", r.SkippedOutputs))
	}
	list("已跳过", skipped)
	return b.Bytes(), nil
}
