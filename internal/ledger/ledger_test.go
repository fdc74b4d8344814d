package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/internal/store"
	"kebiao/schedule"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A fixture is a ledger in a real database.
type fixture struct {
	*testing.T
	store *store.Store
}

func newFixture(t *testing.T) fixture {
	s := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "db")))
	t.Cleanup(func() { s.Close() })
	return fixture{t, s}
}

func request() store.Request {
	return store.Request{Now: time.Date(2026, 9, 14, 12, 30, 0, 0, time.UTC)}
}

func (f fixture) apply(operations ...Operation) (Receipt, error) {
	outcome, err := Apply(f.Context(), f.store, request(), message.English, Change{Operations: operations})
	return outcome.Result, err
}

func (f fixture) read() *Ledger { return must(Read(f.Context(), f.store)) }

func (f fixture) export() string {
	var file strings.Builder
	must(0, f.read().WriteJSON(&file))
	return file.String()
}

func (f fixture) importText(text string) store.Outcome[Receipt] {
	return must(Apply(f.Context(), f.store, request(), message.English, Change{File: must(ReadFile(strings.NewReader(text)))}))
}

func TestAmounts(t *testing.T) {
	for text, want := range map[Yuan]Fen{"9.5": 950, "9。5": 950, "0.07": 7, "-0.5": -50, "12": 1200, "￥９．５０": 950, "1,234.56元": 123456, "19.990": 1999, "1.15": 115, "9999999999.99": mostFen} {
		if got, err := text.Fen(); got != want || err != nil {
			t.Errorf("%q gave %d and %v", text, got, err)
		}
		var back Fen
		if err := back.UnmarshalText([]byte(want.String())); back != want || err != nil {
			t.Errorf("%s reads back as %d", want, back)
		}
	}
	for _, text := range []Yuan{"", "abc", "9.505", "9,50", "1e3", "NaN", "1.2.3", "--1", "0x10", "$5", "10000000000", "-92233720368547758.08", "9 50"} {
		if got, err := text.Fen(); err == nil {
			t.Errorf("%q gave %d", text, got)
		}
	}
	for text, want := range map[Yuan]Fen{"310.49999999999994": 31050, "-0.30000000000000004": -30, "1.5e2": 15000, "5.684341886080802e-14": 0} {
		if got, err := text.fenInFile(); got != want || err != nil {
			t.Errorf("%q in a file gave %d and %v", text, got, err)
		}
	}
}

func september(t *testing.T) fixture {
	f := newFixture(t)
	must(f.apply(
		Operation{Op: OpAccount, Account: "校园卡", Amount: "100"},
		Operation{Op: OpAccount, Account: "微信", Amount: "500"},
		Operation{Op: OpExpense, Account: "校园卡", Amount: "95", Category: "餐饮"},
		Operation{Op: OpExpense, Account: "微信", Amount: "60", Category: "图书"},
		Operation{Op: OpIncome, Account: "微信", Amount: "200", Category: "家教"},
		Operation{Op: OpTransfer, Account: "微信", To: "校园卡", Amount: "50"},
		Operation{Op: OpCorrect, Entry: "txn-001", Amount: "9.5", Date: schedule.NewDate(2026, 10, 2)},
		Operation{Op: OpRefund, Entry: "2", Amount: "20", Date: schedule.NewDate(2026, 10, 3)}))
	return f
}

func TestSummaryPlacesCorrectionsAndRefunds(t *testing.T) {
	l := september(t).read()
	for month, want := range map[Month]string{
		"2026-09": "{2026-09 {69.50 [{图书 60.00} {餐饮 9.50}]} {200.00 [{家教 200.00}]} 130.50}",
		"2026-10": "{2026-10 {-20.00 [{图书 -20.00}]} {0.00 []} 20.00}",
	} {
		if got := fmt.Sprint(l.Summary(month)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := fmt.Sprint(l.Balances()); got != "{[{校园卡 100.00 140.50} {微信 500.00 610.00}] 750.50}" {
		t.Errorf("got %s", got)
	}
}

func TestCorrectingMoreThanTheAmount(t *testing.T) {
	for _, c := range []struct {
		Operation
		// The balances of the two accounts, and then the spending of September and October.
		want string
	}{
		{Operation{Entry: "1", Account: "微信", Category: "零食"}, "150.00 600.50 [{图书 60.00} {零食 9.50}] [{图书 -20.00}]"},
		{Operation{Entry: "1", Amount: "8", RightDate: schedule.NewDate(2026, 10, 1)}, "142.00 610.00 [{图书 60.00}] [{餐饮 8.00} {图书 -20.00}]"},
		{Operation{Entry: "2", Account: "校园卡", Category: "教材"}, "100.50 650.00 [{教材 60.00} {餐饮 9.50}] [{教材 -20.00}]"},
		{Operation{Entry: "3", RightType: Expense}, "140.50 210.00 [{家教 200.00} {图书 60.00} {餐饮 9.50}] [{图书 -20.00}]"},
		{Operation{Entry: "5", Account: "校园卡", To: "微信"}, "40.50 710.00 [{图书 60.00} {餐饮 9.50}] [{图书 -20.00}]"},
		{Operation{Entry: "7", Account: "校园卡"}, "160.50 590.00 [{图书 60.00} {餐饮 9.50}] [{图书 -20.00}]"},
	} {
		f := september(t)
		c.Op = OpCorrect
		must(f.apply(c.Operation))
		// Its links must outlast a file.
		copied := newFixture(t)
		copied.importText(f.export())
		for _, l := range []*Ledger{f.read(), copied.read()} {
			accounts := l.Balances().Accounts
			if got := fmt.Sprint(accounts[0].Balance, accounts[1].Balance, l.Summary("2026-09").Expense.Categories, l.Summary("2026-10").Expense.Categories); got != c.want {
				t.Errorf("%+v gave %s, want %s", c.Operation, got, c.want)
			}
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	f := september(t)
	before := f.export()
	for want, operations := range map[message.Text][]Operation{
		message.LedgerNotAmount:        {{Op: OpExpense, Account: "微信", Amount: "9.999"}, {Op: OpAccount, Account: "现金", Amount: "十"}},
		message.LedgerNotPositive:      {{Op: OpIncome, Account: "微信", Amount: "0"}, {Op: OpCorrect, Entry: "1", Amount: "-1"}},
		message.LedgerUnknownAccount:   {{Op: OpExpense, Account: "微", Amount: "1"}, {Op: OpTransfer, Account: "微信", To: "支付宝", Amount: "1"}},
		message.LedgerWhichAccount:     {{Op: OpExpense, Amount: "1"}},
		message.LedgerSameAccount:      {{Op: OpTransfer, Account: "微信", To: "微 信", Amount: "1"}},
		message.LedgerUnknownEntry:     {{Op: OpRefund, Entry: "txn-999"}, {Op: OpRefund}},
		message.LedgerIsCorrection:     {{Op: OpCorrect, Entry: "txn-006", Amount: "1"}},
		message.LedgerAlreadyRight:     {{Op: OpCorrect, Entry: "txn-001", Amount: "9.50"}},
		message.LedgerBelowRefunds:     {{Op: OpCorrect, Entry: "txn-002", Amount: "19.99"}},
		message.LedgerRefundTooLarge:   {{Op: OpRefund, Entry: "txn-002", Amount: "40.01"}, {Op: OpCorrect, Entry: "txn-007", Amount: "60.01"}},
		message.LedgerNotRefundable:    {{Op: OpRefund, Entry: "txn-004"}, {Op: OpRefund, Entry: "txn-007"}},
		message.LedgerStrayField:       {{Op: OpCorrect, Entry: "txn-001", To: "微信"}, {Op: OpCorrect, Entry: "txn-007", Category: "餐饮"}},
		message.LedgerKindStays:        {{Op: OpCorrect, Entry: "txn-004", RightType: Income}},
		message.LedgerCancelled:        {{Op: OpCorrect, Entry: "txn-001", Amount: "0", Item: "午餐"}},
		message.LedgerNothingToCorrect: {{Op: OpCorrect, Entry: "txn-001"}, {Op: OpCorrect, Entry: "txn-001", Account: "校园 卡"}},
		message.NotDate:                {{Op: OpIncome, Account: "微信", Amount: "1", Date: 1}},
		message.LedgerNameless:         {{Op: OpAccount, Account: " "}},
	} {
		for _, o := range operations {
			if _, err := f.apply(o); !errors.Is(err, want.With()) {
				t.Errorf("%+v gave %v", o, err)
			}
			if _, err := f.apply(Operation{Op: OpIncome, Account: "微信", Amount: "1"}, o); err == nil || !strings.HasPrefix(err.Error(), "operations[1]: ") {
				t.Errorf("%+v in a batch gave %v", o, err)
			}
		}
	}
	if after := f.export(); after != before {
		t.Errorf("the ledger became\n%s", after)
	}
}

// randomHistory applies random operations, many of them wrong, and returns the
// balances that they should lead to. It works those out on its own, from what was accepted.
func randomHistory(f fixture, seed uint64) map[string]Fen {
	r := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	want := map[string]Fen{}
	for _, name := range []string{"校园卡", "微信", "现金"} {
		want[name] = Fen(r.IntN(100000) - 1000)
		must(f.apply(Operation{Op: OpAccount, Account: name, Amount: Yuan(want[name].String())}))
	}
	// A deed is an accepted operation as it now stands: each sign times the size goes to an account.
	type deed struct {
		size  Fen
		signs map[string]Fen
	}
	deeds, ids := map[string]*deed{}, []string{"txn-000"}
	for range 60 {
		size := Fen(r.IntN(3000) * r.IntN(4))
		o := Operation{Op: Op(pick("expense", "income", "transfer", "correct", "refund")), Amount: Yuan(size.String()),
			Date: schedule.NewDate(2026, 9, 1+r.IntN(60)), Item: pick(scheduletest.HostileTexts()...)}
		from, to := pick("校园卡", "微信", "现金", "没有的"), pick("校园卡", "微信", "现金")
		d := &deed{size: size}
		switch o.Op {
		case OpExpense:
			o.Account, o.Category, d.signs = from, pick("餐饮", "交通", ""), map[string]Fen{from: -1}
		case OpIncome:
			o.Account, d.signs = from, map[string]Fen{from: 1}
		case OpTransfer:
			o.Account, o.To, d.signs = from, to, map[string]Fen{from: -1, to: 1}
		default:
			o.Entry = pick(ids...)
			// With another item, a correction would enter the deed anew.
			if o.Op == OpCorrect {
				o.Item, o.Note = "", o.Item
			}
		}
		receipt, err := f.apply(o)
		if err != nil {
			continue
		}
		change := size
		if original := deeds[o.Entry]; o.Op == OpCorrect {
			d, change, original.size = original, size-original.size, size
		} else if o.Op == OpRefund {
			d.signs = map[string]Fen{}
			for name, sign := range original.signs {
				d.signs[name] = -sign
			}
		}
		for name, sign := range d.signs {
			want[name] += sign * change
		}
		for _, e := range receipt.Added {
			deeds[e.ID], ids = d, append(ids, e.ID)
		}
	}
	return want
}

func checkInvariants(t *testing.T, l *Ledger, want map[string]Fen) {
	t.Helper()
	got, gained := map[string]Fen{}, Fen(0)
	for _, b := range l.Balances().Accounts {
		sum := b.Opening
		for _, e := range must(l.Entries("", b.Name)) {
			sum += e.Amount
		}
		if got[b.Name], gained = b.Balance, gained+b.Balance-b.Opening; sum != b.Balance {
			t.Errorf("%s has %s, and its opening balance and entries come to %s", b.Name, b.Balance, sum)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("the balances are %v, want %v", got, want)
	}
	for _, r := range l.records {
		other := l.byID[r.Pair]
		if (r.Type == Transfer) != (other != nil) || other != nil && (other.Pair != r.ID || other.Amount+r.Amount != 0 || other.Account == r.Account) {
			t.Errorf("%+v is paired with %+v", r.Entry, other)
		}
	}
	for _, month := range l.months() {
		gained -= l.Summary(month).Net
	}
	if gained != 0 {
		t.Errorf("the months leave %s unexplained", gained)
	}
}

func TestRandomHistoriesBalanceAndSurviveFiles(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			f, other, twin := newFixture(t), newFixture(t), newFixture(t)
			want := randomHistory(f, seed)
			checkInvariants(t, f.read(), want)
			file, entries := f.export(), must(f.read().Entries("", ""))
			if len(entries) < 20 {
				t.Fatalf("only %d entries were accepted", len(entries))
			}

			twin.importText(file)
			if twin.export() != file || !reflect.DeepEqual(must(twin.read().Entries("", "")), entries) {
				t.Errorf("the file was read back as\n%s\nnot\n%s", twin.export(), file)
			}

			// The other ledger has the same ids for other entries.
			merged := randomHistory(other, seed+100)
			for name, moved := range movements(f.read().records) {
				merged[name] += moved
			}
			first := other.importText(file)
			checkInvariants(t, other.read(), merged)
			for _, again := range []string{file, other.export()} {
				if second := other.importText(again); second.Result.Imported.NewEntries != 0 || second.Result.Total != first.Result.Total {
					t.Errorf("a second import gave %+v", second.Result.Imported)
				}
			}
			third := newFixture(t)
			third.importText(other.export())
			if !reflect.DeepEqual(must(third.read().Entries("", "")), must(other.read().Entries("", ""))) || third.importText(file).Result.Imported.NewEntries != 0 {
				t.Error("the merged ledger was not read back")
			}
		})
	}
}

func TestExcelKeepsTextAndDigits(t *testing.T) {
	f := newFixture(t)
	must(f.apply(Operation{Op: OpAccount, Account: "=A1"}))
	for _, text := range scheduletest.HostileTexts() {
		must(f.apply(Operation{Op: OpExpense, Amount: "1234.15", Item: text, Category: text, Note: text}))
	}
	var data bytes.Buffer
	must(0, f.read().WriteExcel(&data, request().Now))
	book := must(excelize.OpenReader(&data))
	defer book.Close()
	rows := must(book.GetRows("明细"))
	for i, text := range scheduletest.HostileTexts() {
		if want := []string{"2026-09-14", "12:30", "=A1", "-1,234.15", "支出", text, text, text}; !slices.Equal(rows[i+1][1:], want) {
			t.Errorf("got %q, want %q", rows[i+1], want)
		}
	}
	for _, sheet := range book.GetSheetList() {
		for row := range len(rows) {
			for col := range len(rows[0]) {
				if formula := must(book.GetCellFormula(sheet, must(excelize.CoordinatesToCellName(col+1, row+1)))); formula != "" {
					t.Errorf("%s has the formula %s", sheet, formula)
				}
			}
		}
	}
	if got := must(book.GetRows("按月", excelize.Options{RawCellValue: true}))[1]; !slices.Equal(got, []string{"2026-09", "13575.65", "0.00", "-13575.65"}) {
		t.Errorf("the month is %q", got)
	}
	must(0, newFixture(t).read().WriteExcel(&data, request().Now))
}
