// Package ledger keeps a student's accounts. An entry is never changed or
// deleted, which the database enforces, and a balance is never stored: it is
// the account's opening balance plus its entries.
//
// The jsonschema tags are the descriptions that MCP clients read.
package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// An Account is a place where money is kept. Entries name it by its Name.
type Account struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Opening Fen    `json:"opening"`
	// Imported is the account as ledger.json had it.
	Imported object `json:"imported,omitempty"`
}

// A Type is how an entry counts. A correction or a refund has that of its original.
type Type string

// The types.
const (
	Expense  Type = "expense"
	Income   Type = "income"
	Transfer Type = "transfer"
)

// In names the type.
func (t Type) In(l message.Language) string {
	return map[Type]message.Text{Expense: message.LedgerExpense, Income: message.LedgerIncome, Transfer: message.LedgerTransfer}[t].In(l)
}

// An Entry is one movement of money into an account or, if negative, out of it.
type Entry struct {
	ID       string          `json:"id"`
	Date     schedule.Date   `json:"date"`
	Time     *schedule.Clock `json:"time,omitempty"`
	Account  string          `json:"account"`
	Amount   Fen             `json:"amount"`
	Type     Type            `json:"type"`
	Category string          `json:"category,omitempty"`
	Item     string          `json:"item,omitempty"`
	Note     string          `json:"note,omitempty"`
	Links
}

// Links are the IDs of the entries that an entry belongs with.
type Links struct {
	Corrects string `json:"corrects,omitempty"`
	Refunds  string `json:"refunds,omitempty"`
	// Pair is the other half of a transfer.
	Pair string `json:"pair,omitempty"`
}

// A record is an entry as it is stored.
type record struct {
	Entry
	// FormerID is the id that it had in a file, where another entry had taken that.
	FormerID string `json:"formerId,omitempty"`
	// Imported is the transaction as ledger.json had it. Only files need it decoded.
	Imported json.RawMessage `json:"imported,omitempty"`
}

// imported returns nil for an entry that was made here.
func (r *record) imported() (o object) {
	if json.Unmarshal(r.Imported, &o) != nil {
		return nil
	}
	return o
}

const (
	accounts store.Collection[*Account] = "ledger.account"
	// The store's triggers name this collection.
	entries store.Collection[*record] = "ledger.entry"
	// heads holds, under fileHead, the top level of ledger.json without its two lists' contents.
	heads store.Collection[object] = "ledger.head"
)

const fileHead = "file"

// A Ledger is the accounts and the entries during one transaction.
type Ledger struct {
	accounts []*Account
	records  []*record
	byID     map[string]*record
	head     object
	// saved counts the records that are in the store, and serial is the last number tried for an ID.
	saved, serial int
}

func load(tx *store.Tx) (*Ledger, error) {
	l := &Ledger{byID: map[string]*record{}}
	var errs [3]error
	l.accounts, errs[0] = accounts.All(tx)
	l.records, errs[1] = entries.All(tx)
	l.head, _, errs[2] = heads.Get(tx, fileHead)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for _, r := range l.records {
		l.byID[r.ID] = r
	}
	l.saved, l.serial = len(l.records), len(l.records)
	return l, nil
}

func (l *Ledger) save(tx *store.Tx) error {
	for _, a := range l.accounts {
		if err := accounts.Put(tx, a.Name, a); err != nil {
			return err
		}
	}
	for _, r := range l.records[l.saved:] {
		if err := entries.Put(tx, r.ID, r); err != nil {
			return err
		}
	}
	if l.head == nil {
		return nil
	}
	return heads.Put(tx, fileHead, l.head)
}

// Read returns the ledger as it is now. Changes to it are not saved.
func Read(ctx context.Context, s *store.Store) (l *Ledger, err error) {
	err = s.View(ctx, func(tx *store.Tx) error {
		l, err = load(tx)
		return err
	})
	return l, err
}

// accountNamed overlooks case, width and spaces. It returns nil if there is none.
func accountNamed(all []*Account, name string) *Account {
	for _, same := range []func(*Account) bool{
		func(a *Account) bool { return a.Name == name },
		func(a *Account) bool { return notation.NameKey(a.Name) == notation.NameKey(name) },
	} {
		if i := slices.IndexFunc(all, same); i >= 0 {
			return all[i]
		}
	}
	return nil
}

// findAccount takes a whole name or an ID, and no name where there is only one account.
func findAccount(all []*Account, name string) (*Account, error) {
	if a := accountNamed(all, name); a != nil {
		return a, nil
	}
	var names message.List
	for _, a := range all {
		if name != "" && strings.EqualFold(a.ID, name) || name == "" && len(all) == 1 {
			return a, nil
		}
		names = append(names, a.Name)
	}
	switch {
	case len(all) == 0:
		return nil, message.LedgerNoAccounts.With()
	case name == "":
		return nil, message.LedgerWhichAccount.With(names)
	}
	return nil, message.LedgerUnknownAccount.With(name, names)
}

// addAccount gives the account an ID that no other has.
func (l *Ledger) addAccount(a *Account) {
	if a.ID == "" {
		a.ID = fmt.Sprintf("account-%d", len(l.accounts)+1)
	}
	a.ID = unused(a.ID, l.hasAccountID)
	l.accounts = append(l.accounts, a)
}

func (l *Ledger) hasAccountID(id string) bool {
	return slices.ContainsFunc(l.accounts, func(a *Account) bool { return a.ID == id })
}

// unused returns id, with a number after it if it is taken.
func unused(id string, taken func(string) bool) string {
	free := id
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

const idPrefix = "txn-"

func (l *Ledger) nextID() string {
	for {
		l.serial++
		if id := fmt.Sprintf("%s%03d", idPrefix, l.serial); l.byID[id] == nil {
			return id
		}
	}
}

func (l *Ledger) add(r *record) *record {
	if r.ID == "" {
		r.ID = l.nextID()
	}
	l.records, l.byID[r.ID] = append(l.records, r), r
	return r
}

func pair(a, b *record) { a.Pair, b.Pair = b.ID, a.ID }
