package ledger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func sample() string { return string(must(os.ReadFile("testdata/ledger.json"))) }

// compact keeps the order of fields and the digits of numbers.
func compact(text string) string { return string(encode(json.RawMessage(text))) }

func TestAFileComesOutAsItWentIn(t *testing.T) {
	f := newFixture(t)
	first := f.importText(sample())
	if got := f.export(); compact(got) != compact(sample()) || first.Result.Warnings != nil {
		t.Errorf("got %q and\n%s", first.Result.Warnings, got)
	}
	if got := fmt.Sprint(first.Result.Balances, f.read().Summary("2026-03")); got !=
		"{[{饭卡 115.00 310.50} {零钱 168.00 88.00}] 398.50} {2026-03 {34.50 [{图书 30.00} {餐饮 4.50}]} {0.00 []} -34.50}" {
		t.Errorf("got %s", got)
	}
	if second := f.importText(sample()); second.Revision != first.Revision || *second.Result.Imported != (Imported{KnownEntries: 7}) || second.Result.Warnings != nil {
		t.Errorf("the second import gave %+v", second)
	}
	must(f.apply(Operation{Op: OpExpense, Account: "card", Amount: "0.5"}))
	if got := compact(f.export()); !strings.Contains(got, `{"id":"card","name":"饭卡","balance":310.00,"limit":50}`) || !strings.Contains(got, `"id":"txn-008"`) {
		t.Errorf("got %s", got)
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	for name, text := range map[string]string{
		"marked": "\ufeff" + sample(),
		"GBK":    must(simplifiedchinese.GBK.NewEncoder().String(sample())),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample())),
	} {
		f := newFixture(t)
		if f.importText(text); compact(f.export()) != compact(sample()) {
			t.Errorf("%s gave\n%s", name, f.export())
		}
	}
}

// fileOf writes a file with one account. Each entry is an id, a day of May, an amount and further fields.
func fileOf(balance string, entries ...string) string {
	for i, e := range entries {
		parts := append(strings.SplitN(e, " ", 4), `"note": ""`)
		entries[i] = fmt.Sprintf(`{"id": %q, "date": "2026-05-%s", "account": "卡", "amount": %s, %s}`, strings.Trim(parts[0], "_"), parts[1], parts[2], parts[3])
	}
	return fmt.Sprintf(`{"accounts": [{"id": "a", "name": "卡", "balance": %s}], "transactions": [%s]}`, balance, strings.Join(entries, ","))
}

func TestASecondFile(t *testing.T) {
	for name, c := range map[string]struct{ file, want, warning string }{
		"a later edition":   {fileOf("85", `t1 10 -10 "item": "饭"`, "t2 11 -5"), "85.00 t1 t2", ""},
		"the next":          {fileOf("83", "t1 20 -7"), "83.00 t1 t1-2", "t1 → t1-2"},
		"the one before":    {fileOf("100", "t0 01 -30"), "90.00 t0 t1", "from 100.00 to 130.00"},
		"another balance":   {fileOf("1", "t2 20 -7"), "83.00 t1 t2", "set the opening balance to 18.00"},
		"an edited amount":  {fileOf("88", `t1 10 -12 "item": "饭"`), "90.00 t1", "t1 is -12.00 in the file"},
		"an edited item":    {fileOf("90", `t1 10 -10 "item": "面"`), "90.00 t1", "stay as they were saved"},
		"no ids":            {fileOf("88", "_ 11 -1", "_ 11 -1"), "88.00 t1 txn-002 txn-003", ""},
		"one id twice":      {fileOf("88", "t2 11 -1", "t2 11 -1"), "88.00 t1 t2 t2-2", "t2 → t2-2"},
		"its own original":  {fileOf("84", "t1 20 -7", `t2 21 1 "note": "退款\u00a0t1"`), "84.00 t1 t1-2 t2<t1-2", "t1 → t1-2"},
		"newest first":      {fileOf("85", `t4 22 1 "note": "修正 t3"`, `t3 21 1 "note": "修正 t2"`, "t2 20 -7"), "85.00 t1 t2 t3<t2 t4<t2", ""},
		"links in a circle": {fileOf("88", `t2 20 -1 "note": "修正 t3"`, `t3 21 -1 "note": "修正 t2"`), "88.00 t1 t2 t3<t2", ""},
		"half a transfer":   {fileOf("60", `t2 20 -30 "type": "transfer"`), "60.00 t1 t2", "counts as expense"},
		"a lost original":   {fileOf("95", `t2 20 5 "note": "退款 txn-9"`), "95.00 t1 t2", "no such original"},
		"no sign":           {fileOf("95", `t2 20 5 "type": "expense"`), "95.00 t1 t2", "the sign decides"},
	} {
		f := newFixture(t)
		f.importText(fileOf("90", `t1 10 -10 "item": "饭"`))
		outcome := f.importText(c.file)
		got, warnings := outcome.Result.Total.String(), strings.Join(outcome.Result.Warnings, "\n")
		for _, e := range must(f.read().Entries("", "")) {
			got += strings.TrimSuffix(" "+e.ID+"<"+e.Corrects+e.Refunds, "<")
		}
		if got != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: got %s and %q", name, got, warnings)
		}
		if again := f.importText(c.file); again.Revision != outcome.Revision {
			t.Errorf("%s: a second import changed the ledger", name)
		}
	}
}

func TestAccountsOfTwoFilesShareAnID(t *testing.T) {
	f, twin := newFixture(t), newFixture(t)
	f.importText(fileOf("90", "t1 10 -10"))
	f.importText(`{"accounts": [{"id": "a", "name": "现金", "balance": 5}], "transactions": [{"id": "t1", "date": "2026-05-10", "account": "a", "amount": -10}]}`)
	if got := fmt.Sprint(twin.importText(f.export()).Result.Accounts); got != "[{卡 100.00 90.00} {现金 15.00 5.00}]" {
		t.Errorf("got %s from\n%s", got, f.export())
	}
}

func TestAnEmptyAccountTakesTheFilesBalance(t *testing.T) {
	f := newFixture(t)
	must(f.apply(Operation{Op: OpAccount, Account: "卡"}))
	if f.importText(fileOf("90", "t1 10 -10")); !strings.Contains(compact(f.export()), `{"id":"a","name":"卡","balance":90}`) {
		t.Errorf("got %s", f.export())
	}
}

func TestBadFilesNameTheFault(t *testing.T) {
	for _, c := range [][3]string{
		{`-36.80`, `-36.805`, `transactions[3] txn-004: amount: "-36.805" is not an amount`},
		{`-36.80`, `1e999999999`, `txn-004: amount:`},
		{`-36.80`, `null`, `txn-004: amount: "null"`},
		{`"amount": 150, `, ``, `txn-007: amount: it is required`},
		{`"amount": 150,`, `"amount": 150, "amount": 15,`, `amount: it is given twice`},
		{`"wallet", "amount"`, `"银行卡", "amount"`, `txn-004: there is no account "银行卡"`},
		{`2026-03-05`, `2026-02-30`, `txn-004: date: "2026-02-30"`},
		{`"name": "零钱"`, `"name": "饭卡"`, `accounts[1] wallet: 饭卡: it is given twice`},
		{`"balance": 88`, `"balance": 88,`, `line 6: this is not valid JSON`},
		{`"1.0"`, `"2.0"`, `version 2.0`},
		{`"transactions"`, `"events"`, `not a ledger.json`},
		{`"accounts": [`, `"accounts": [7,`, `accounts[0]: it is not a JSON object`},
		{sample(), ``, `line 1: `},
		{sample(), `[]`, `not a JSON object`},
	} {
		if _, err := ReadFile(strings.NewReader(strings.Replace(sample(), c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gave %v", c[1], err)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add([]byte(sample()))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := ReadFile(bytes.NewReader(data))
		if err != nil {
			return
		}
		l := &Ledger{byID: map[string]*record{}}
		if l.merge(file); !l.Holds(file) {
			t.Error("a second import would add entries")
		}
		must(0, l.WriteJSON(&bytes.Buffer{}))
	})
}
