package brief

import (
	"os"
	"path/filepath"
	"testing"

	"kebiao/internal/brief/brieftest"
	"kebiao/internal/ledger"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

func TestTheNightBriefingShowsBalancesAndBacksUp(t *testing.T) {
	db := brieftest.NewStore(t)
	w := writerOf(t, db)
	if b := write(t, w, "09-07", "night"); len(b.Sections) != 0 {
		t.Errorf("an empty store gave %s", b.Body())
	}
	_, err := ledger.Apply(t.Context(), db, store.Request{Now: brieftest.At(t, "09-08 12:00")}, message.English, ledger.Change{Operations: []ledger.Operation{
		{Op: ledger.OpAccount, Account: "校园卡", Amount: "20"}, {Op: ledger.OpExpense, Amount: "9.5"}, {Op: ledger.OpAccount, Account: "微信", Amount: "1"}}})
	if err != nil {
		t.Fatal(err)
	}
	const balances = "余额\n  校园卡 10.50\n  微信 1.00\n  合计 11.50"
	for preview, want := range map[bool]string{true: balances, false: balances + "\n备份\n  已备份到 kebiao.db.2026-09-08.r1.bak"} {
		if w.Preview = preview; write(t, w, "09-08", "night").Body() != want {
			t.Errorf("got %s", write(t, w, "09-08", "night").Body())
		}
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(db.Path()), "backups", "kebiao.db.2026-09-08.r1.bak")); err != nil {
		t.Error(err)
	}
}
