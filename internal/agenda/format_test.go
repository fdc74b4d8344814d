package agenda

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"kebiao/internal/entity"
)

// The file was written by the first release of the store, and is never written again.
func TestFirstFormatOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.sqlite")
	folder := t.TempDir()
	for _, name := range []string{"original", "db"} {
		if err != nil || os.WriteFile(filepath.Join(folder, name), data, 0o600) != nil {
			t.Fatal(err)
		}
	}
	d := deskAt(t, filepath.Join(folder, "db"))
	d.wantWeek("周一 18:00 复习", "周四 14:00 程序设计实验 实验楼306", "周五 06:30 晨跑", "周五 07:50 测验", "周五 23:59 交作业", "周六 09:00 大学英语(一) 报告厅", "周日 12:00 期中考试")

	book, err := d.Book(t.Context())
	d.check(err)
	original, err := sql.Open("sqlite", filepath.Join(folder, "original"))
	d.check(err)
	defer original.Close()
	rows, err := original.Query("SELECT id, body FROM records WHERE collection NOT IN ('edition', 'choice')")
	d.check(err)
	defer rows.Close()
	count := 0
	for ; rows.Next(); count++ {
		var id string
		var body []byte
		var stored entity.Fields
		d.check(rows.Scan(&id, &body))
		d.check(json.Unmarshal(body, &stored))
		e, _ := entity.Get[entity.Entity](book, id)
		for name, value := range stored {
			if now := entity.FieldsOf(e)[name]; !sameJSON(now, value) {
				t.Errorf("%s of %s was %s, and is %s", name, id, value, now)
			}
		}
		book.Put(entity.Copy(e))
	}
	if _, fault := book.Check(); fault != nil || count != 15 {
		t.Errorf("there are %d entities, with the fault %v", count, fault)
	}

	if log := d.ask(Query{Views: []View{ChangesView}}); log.Revision != 4 || log.Pagination[ChangesView].Total != 4 {
		t.Errorf("the log has %+v at revision %d", log.Pagination, log.Revision)
	}
	retry := Plan{Write: Write{RequestID: "plan-1"}, Commit: true, Prefer: "evening",
		NewTasks: []entity.Fields{{"title": []byte(`"复习"`), "durationMinutes": []byte("60")}}}
	if receipt, err := d.Plan(t.Context(), retry); err != nil || !receipt.Replayed || len(receipt.Blocks) != 1 {
		t.Errorf("the retry gave %+v and %v", receipt, err)
	}
	edition := d.importAs("", d.file("选课结果.csv", "高等数学A(一) 周一 1-2节 1-16周", "大学英语(一) 周二 3-4节 1-16周"))
	if len(edition.Replaces) != 1 || len(d.ask(Query{Filter: Filter{Search: "程序设计"}}).Agenda) != 0 {
		t.Errorf("a new edition gave %+v", edition.Imported)
	}
}
