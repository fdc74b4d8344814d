package limits

import (
	"fmt"
	"strings"
	"testing"
)

// classTable returns the rows of one class's own timetable.
func classTable(lessons []string) [][]string {
	table := [][]string{strings.Fields("节次 周一 周二 周三 周四 周五")}
	for period := range periods {
		row := []string{fmt.Sprintf("第%d节", period+1)}
		for day := range days {
			row = append(row, lessons[day*periods+period])
		}
		table = append(table, row)
	}
	return table
}

func eachClass(classes int, write func(name string, table [][]string) string) string {
	all := masterRows(classes)[2:]
	return each(classes, func(i int) string { return write(all[i-1][0], classTable(all[i-1][1:])) })
}

func joinTable(table [][]string, row, cell string) string {
	return each(len(table), func(i int) string {
		return fmt.Sprintf(row, each(len(table[i-1]), func(j int) string { return fmt.Sprintf(cell, table[i-1][j-1]) }))
	})
}

// BenchmarkGrowth converts files of other shapes than a master sheet, each at one size and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	const lesson = "高等数学\n林知秋\n1-16周\nA101"
	for _, shape := range []struct {
		name string
		size int
		// refusal is why the file gives no timetable, if it is meant to give none.
		refusal string
		make    func(n int) []byte
	}{
		{"tables.docx", 20, "", func(n int) []byte {
			const paragraph = "<w:p><w:r><w:t>%s</w:t></w:r></w:p>"
			return docxOf(eachClass(n, func(name string, table [][]string) string {
				return fmt.Sprintf(paragraph, name+"课程表") + "<w:tbl>" + joinTable(table, "<w:tr>%s</w:tr>", "<w:tc>"+paragraph+"</w:tc>") + "</w:tbl>"
			}))
		}},
		{"stacked.csv", 20, "", func(n int) []byte {
			return text(eachClass(n, func(name string, table [][]string) string {
				return name + "课程表,,,,,,\n" + joinTable(table, "%s\n", `"%s",`)
			}))
		}},
		{"list.csv", 20, "", func(n int) []byte {
			return text("班级,星期,节次,课程,教师\n", eachClass(n, func(name string, table [][]string) string {
				return each(days*periods, func(i int) string {
					row, day := table[1+(i-1)/days], 1+(i-1)%days
					return fmt.Sprintf("%s,%s,%s,%s\n", name, table[0][day], row[0], strings.Replace(row[day], "\n", ",", 1))
				})
			}))
		}},
		{"courses.txt", 500, "", func(n int) []byte {
			return text(each(n, func(i int) string {
				return fmt.Sprintf("课程：专题%d 时间：周%c %d节 周次：%d周 地点：A%d\n", i, []rune("一二三四五")[i%days], 1+i%periods, 1+i%17, 100+i%800)
			}))
		}},
		{"cell.html", 300, "", func(n int) []byte {
			return text("<table><tr><td>节次<td>周一<td>周二<tr><td>1-2节<td>", each(n, func(i int) string { return fmt.Sprintf("专题%d<br>林知秋<br>1-16周<br>A101<br>", i) }), "<td>", lesson, "</table>")
		}},
		{"numbers.xlsx", 20_000, "no timetable", func(n int) []byte {
			return xlsxOf("", "<sheetData>"+rows(n, "<row>", "<c><v>3</v></c>", "</row>")+"</sheetData>")
		}},
		{"prose.html", 5000, "no timetable", func(n int) []byte {
			return text("<html>", each(n, func(i int) string {
				return fmt.Sprintf("<p>第%d条 学生应当按时到校，不得无故缺席。", i)
			}))
		}},
		{"pages.pdf", 50, "no timetable", func(n int) []byte {
			return pdfOf(n, each(40, func(i int) string {
				return fmt.Sprintf("50 %d 400 18 re S BT /F 9 Tf 60 %d Td (row %d of a ruled page) Tj ET\n", 18*i, 18*i+5, i)
			}))
		}},
	} {
		for _, n := range []int{shape.size, 10 * shape.size} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				r := measure(b, save(b, shape.name, shape.make(n)))
				if (r.status == 0) != (shape.refusal == "") || !strings.Contains(r.messages, shape.refusal) {
					b.Errorf("status %d: %.300s", r.status, r.messages)
				}
			})
		}
	}
}
