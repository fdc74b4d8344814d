package limits

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const days, periods = 5, 8

// masterRows returns a 总课表 with a row for each class. As in a real school, there are more teachers when there are more classes.
func masterRows(classes int) [][]string {
	subjects := strings.Fields("语文 数学 英语 物理 化学 生物 历史 地理 政治 体育 音乐")
	surnames, given := []rune("王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高"), []rune("明华芳敏静丽强磊军洋勇艳杰娟涛超霞平刚英")
	table := [][]string{{"班级"}, {""}}
	for slot := range days * periods {
		table[0] = append(table[0], "星期"+string([]rune("一二三四五")[slot/periods]))
		table[1] = append(table[1], fmt.Sprintf("第%d节", slot%periods+1))
	}
	for class := range classes {
		row := []string{fmt.Sprintf("%d级%d班", 2017+class/50, class%50+1)}
		for slot := range days * periods {
			subject := (slot + class) % len(subjects)
			n := class/2*len(subjects) + subject
			row = append(row, subjects[subject]+"\n"+string([]rune{surnames[n%20], given[n/20%20], given[n/400%20]}))
		}
		table = append(table, row)
	}
	return table
}

// masterSheet returns those rows as a workbook, with more rows after them.
func masterSheet(classes int, more string) []byte {
	var b strings.Builder
	for _, row := range masterRows(classes) {
		b.WriteString("<row>" + each(len(row), func(i int) string { return `<c t="inlineStr"><is><t>` + row[i-1] + "</t></is></c>" }) + "</row>")
	}
	return xlsxOf("", "<sheetData>"+b.String()+more+"</sheetData>")
}

// checkMaster wants a calendar for each class, and every lesson in it.
func checkMaster(t testing.TB, r result, classes int) {
	t.Helper()
	calendars := must(filepath.Glob(filepath.Join(r.folder, "*.ics")))
	if r.status != 0 || len(calendars) != classes {
		t.Fatalf("status %d and %d calendars: %.500s", r.status, len(calendars), r.messages)
	}
	for _, path := range calendars {
		if events := strings.Count(string(must(os.ReadFile(path))), "BEGIN:VEVENT"); events != days*periods {
			t.Fatalf("%s has %d events", filepath.Base(path), events)
		}
	}
}

const lastCell = `<row r="1048576"><c r="XFD1048576" s="1"/></row>`

func TestFormattedLastCell(t *testing.T) {
	checkMaster(t, convert(t, save(t, "总课表.xlsx", masterSheet(3, lastCell))), 3)
}

// Formatting whole rows leaves empty cells that do not count towards the limit.
func TestFormattedEmptyCells(t *testing.T) {
	checkMaster(t, convert(t, save(t, "总课表.xlsx", masterSheet(3, rows(cells+1, "<row>", `<c s="1"/>`, "</row>")))), 3)
}

// BenchmarkMasterSheet shows how cost grows with the number of classes.
func BenchmarkMasterSheet(b *testing.B) {
	for _, classes := range []int{50, 500} {
		b.Run(fmt.Sprint(classes), func(b *testing.B) {
			checkMaster(b, measure(b, save(b, "总课表.xlsx", masterSheet(classes, ""))), classes)
		})
	}
	b.Run("50 and XFD1048576", func(b *testing.B) {
		checkMaster(b, measure(b, save(b, "总课表.xlsx", masterSheet(50, lastCell))), 50)
	})
}
