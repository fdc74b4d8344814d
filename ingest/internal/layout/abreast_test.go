package layout

import "testing"

func TestBlocksSideBySideInOneCell(t *testing.T) {
	rows := func(fill func(*canvas)) *canvas {
		c := new(canvas)
		for _, b := range []Box{{100, 100, 140, 140}, {140, 100, 300, 140}, {100, 140, 140, 180}, {140, 140, 300, 180}} {
			c.frame(b)
		}
		fill(c.text(103, 102, "节次").text(143, 102, "课程").text(103, 142, "1-2"))
		return c
	}
	const head = "table 2x2; 0,0 节次; 0,1 课程; 1,0 1-2; 1,1 "
	want(t, head+"围棋⏎周数:1-8周 选课备↩注:无", rows(func(c *canvas) { c.text(143, 150, "围棋").text(210, 144, "周数:1-8周 选课备\n注:无") }))
	want(t, head+"教师  ¦王明⏎地点  ¦东楼", rows(func(c *canvas) { c.text(143, 144, "教师\n地点").text(210, 144, "王明\n东楼") }))
}
