package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A File is a ledger.json that was read and checked.
type File struct {
	head object
	// The file states closing balances. Each Opening is that less the file's entries.
	accounts []*Account
	// records have the file's own IDs, in their Links too.
	records []*record
}

// The fields of ledger.json that hold lists, and the one that kebiao adds to a transaction.
const (
	accountsField     = "accounts"
	transactionsField = "transactions"
	linksField        = "kebiao"
)

// fileLinks say exactly what a reader would otherwise infer from notes and amounts.
type fileLinks struct {
	Links
	FormerID string `json:"formerId,omitempty"`
}

const maxFileMB = 32

// ReadFile reads a ledger.json. An error names the line or the field at fault.
func ReadFile(r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileMB<<20+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxFileMB<<20 {
		return nil, message.LedgerFileTooLarge.With(maxFileMB)
	}
	f := &File{}
	if f.head, err = decodeHead(data); err != nil {
		return nil, err
	}
	if version := f.head.text("version"); version != "" && version != "1" && !strings.HasPrefix(version, "1.") {
		return nil, message.LedgerFileVersion.With(version)
	}
	if err := cmp.Or(f.each(accountsField, f.readAccount), f.each(transactionsField, f.readTransaction)); err != nil {
		return nil, err
	}
	moved := movements(f.records)
	for _, a := range f.accounts {
		a.Opening -= moved[a.Name]
	}
	return f, nil
}

func decodeHead(data []byte) (head object, err error) {
	// Notepad may save GBK, or UTF-16 with its mark.
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(data) {
		unmarked = simplifiedchinese.GB18030.NewDecoder()
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(unmarked), data); err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, message.AtLine.With(1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), message.LedgerNotJSON.With(syntax.Error()))
	} else if err == nil && (head.get(accountsField) == nil || head.get(transactionsField) == nil) {
		err = message.LedgerNotLedger.With()
	}
	return head, err
}

// each reads the objects of a list, and leaves it empty in the head.
func (f *File) each(list string, read func(object) error) error {
	var elements []json.RawMessage
	if json.Unmarshal(f.head.get(list), &elements) != nil {
		return message.LedgerNotLedger.With()
	}
	f.head = f.head.with(list, json.RawMessage("[]"))
	for i, element := range elements {
		var o object
		err := json.Unmarshal(element, &o)
		if err == nil {
			err = read(o)
		}
		if err != nil {
			return message.About.With(strings.TrimSpace(entity.Element(list, i)+" "+o.text("id")), err)
		}
	}
	return nil
}

func (o object) money(name string) (Fen, error) {
	if o.get(name) == nil {
		return 0, message.About.With(name, message.FieldMissing)
	}
	amount, err := Yuan(cmp.Or(o.text(name), string(o.get(name)))).fenInFile()
	if err != nil {
		return 0, message.About.With(name, err)
	}
	return amount, nil
}

func (f *File) readAccount(o object) (err error) {
	a := &Account{ID: o.text("id"), Name: strings.TrimSpace(cmp.Or(o.text("name"), o.text("id"))), Imported: o}
	switch {
	case a.Name == "":
		return message.LedgerNameless.With()
	case accountNamed(f.accounts, a.Name) != nil:
		return message.About.With(a.Name, message.FieldRepeated)
	}
	a.Opening, err = o.money("balance")
	f.accounts = append(f.accounts, a)
	return err
}

func (f *File) readTransaction(o object) error {
	r := &record{Imported: encode(o), Entry: Entry{ID: strings.TrimSpace(o.text("id")), Category: strings.TrimSpace(o.text("category")), Item: o.text("item"), Note: o.text("note")}}
	var badAmount, badDate error
	r.Amount, badAmount = o.money("amount")
	if r.Date, badDate = schedule.ParseDate(strings.TrimSpace(o.text("date"))); badDate != nil {
		badDate = message.About.With("date", message.NotDate.With(o.text("date")))
	}
	a, badAccount := findAccount(f.accounts, o.text("account"))
	if len(f.accounts) == 0 {
		badAccount = message.About.With(accountsField, message.FieldMissing)
	}
	if err := cmp.Or(badAmount, badDate, badAccount); err != nil {
		return err
	}
	r.Account, r.Type, r.Time = a.Name, typeInFile(o.text("type"), r.Amount), clockInFile(o.text("time"))
	var links fileLinks
	if json.Unmarshal(o.get(linksField), &links) == nil {
		r.Links, r.FormerID = links.Links, links.FormerID
	}
	f.records = append(f.records, r)
	return nil
}

// typeInFile lets the sign decide where the type is one that it does not know.
func typeInFile(word string, amount Fen) Type {
	for _, t := range []Type{Expense, Income, Transfer} {
		if word = strings.TrimSpace(word); strings.EqualFold(word, string(t)) || word == t.In(message.Chinese) {
			return t
		}
	}
	if amount > 0 {
		return Income
	}
	return Expense
}

// clockInFile returns nil for a time such as 中午, which only the exported file keeps.
func clockInFile(text string) *schedule.Clock {
	if exact, err := time.Parse(time.TimeOnly, text); err == nil {
		return new(schedule.Clock(exact.Hour()*60 + exact.Minute()))
	}
	var clock schedule.Clock
	if clock.UnmarshalText([]byte(text)) != nil {
		return nil
	}
	return &clock
}
