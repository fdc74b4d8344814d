package ingest_test

import (
	"fmt"
	"log"

	"kebiao/ingest"
)

func ExampleRead() {
	// School portals often give a web page the name of a workbook.
	data := []byte(`<table><tr><th>节次<th>周一<tr><td>1<td>语文</table>`)
	doc, err := ingest.Read(data, ingest.Options{Name: "课表.xls"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Format, doc.Encoding)
	for _, cell := range doc.Sections[0].Blocks[0].Table.Cells {
		fmt.Println(cell.Row, cell.Col, cell.Text())
	}
	// Output:
	// html UTF-8
	// 0 0 节次
	// 0 1 周一
	// 1 0 1
	// 1 1 语文
}
