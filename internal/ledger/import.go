package ledger

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/message"
)

// Imported counts what a file held.
type Imported struct {
	NewAccounts  int `json:"newAccounts"`
	NewEntries   int `json:"newEntries"`
	KnownEntries int `json:"knownEntries"`
}

// Holds reports whether the ledger has all of a file's accounts and entries.
func (l *Ledger) Holds(f *File) bool {
	known := l.known(f)
	return !slices.Contains(known, nil) && !slices.ContainsFunc(f.accounts, func(a *Account) bool { return accountNamed(l.accounts, a.Name) == nil })
}

// A merger is one import.
type merger struct {
	*Ledger
	Imported
	warnings []message.Localized
	// fresh are the entries that it adds, and named finds any of the file's entries by its id there.
	fresh []*record
	named map[string]*record
}

func (m *merger) warn(warning message.Localized) { m.warnings = append(m.warnings, warning) }

// merge adds the accounts and the entries of a file that the ledger lacks.
func (l *Ledger) merge(f *File) *merger {
	m := &merger{Ledger: l, named: map[string]*record{}}
	before := movements(l.records)
	for _, a := range f.accounts {
		if accountNamed(l.accounts, a.Name) == nil {
			l.addAccount(new(*a))
			m.NewAccounts++
		}
	}
	m.addEntries(f)
	m.pairTransfers()
	m.linkOriginals()
	inFile, added := movements(f.records), movements(m.fresh)
	for _, read := range f.accounts {
		a := accountNamed(l.accounts, read.Name)
		m.reconcile(a, read, before[a.Name], added[a.Name], read.Opening+inFile[read.Name])
		if a.Imported == nil && read.ID != "" && !l.hasAccountID(read.ID) {
			a.ID = read.ID
		}
		a.Imported = m.mergeFields(a.Imported, read.Imported, "id", "name", "balance")
	}
	l.head = m.mergeFields(l.head, f.head, "version")
	return m
}

// An identity tells entries apart. An id alone does not, since every file counts from txn-001.
type identity struct{ id, account, when string }

// known returns, for each of the file's entries, the one that the ledger has for it or nil.
func (l *Ledger) known(f *File) []*record {
	saved := map[identity][]*record{}
	for _, r := range l.records {
		ids := []string{r.ID}
		if r.Imported != nil {
			ids = append(ids, cmp.Or(r.FormerID, strings.TrimSpace(r.imported().text("id"))))
		}
		for _, id := range slices.Compact(ids) {
			key := identity{id, r.Account, r.When()}
			saved[key] = append(saved[key], r)
		}
	}
	known, taken := make([]*record, len(f.records)), map[*record]bool{}
	for _, same := range []func(saved, read *record) bool{
		func(saved, read *record) bool { return saved.Amount == read.Amount && saved.Item == read.Item },
		// Someone may have edited one or the other in the file.
		func(saved, read *record) bool {
			return read.ID != "" && (saved.Amount == read.Amount || saved.Item == read.Item && read.Item != "")
		},
	} {
		for i, read := range f.records {
			a := accountNamed(l.accounts, read.Account)
			if a == nil || known[i] != nil {
				continue
			}
			candidates := saved[identity{read.ID, a.Name, read.When()}]
			if at := slices.IndexFunc(candidates, func(r *record) bool { return !taken[r] && same(r, read) }); at >= 0 {
				known[i], taken[candidates[at]] = candidates[at], true
			}
		}
	}
	return known
}

func (m *merger) addEntries(f *File) {
	inFile := map[string]bool{}
	for _, r := range f.records {
		inFile[r.ID] = true
	}
	var renamed, reworded message.List
	for i, r := range m.known(f) {
		read := f.records[i]
		if r == nil {
			if r = m.addEntry(read, inFile); read.ID != "" && r.ID != read.ID {
				renamed = append(renamed, read.ID+" → "+r.ID)
			}
		} else if m.KnownEntries++; r.Amount != read.Amount && m.corrected(r) != read.Amount {
			m.warn(message.LedgerAmountEdited.With(r.ID, read.Amount, m.corrected(r)))
		} else if r.Imported != nil && r.ID == read.ID && r.Amount == read.Amount && !sameJSON(encode(m.inFile(r)), read.Imported) {
			reworded = append(reworded, r.ID)
		}
		if read.ID != "" && m.named[read.ID] == nil {
			m.named[read.ID] = r
		}
	}
	m.NewEntries = len(m.fresh)
	if renamed != nil {
		m.warn(message.LedgerRenamed.With(len(renamed), firstFew(renamed)))
	}
	if reworded != nil {
		m.warn(message.LedgerReworded.With(len(reworded), firstFew(reworded)))
	}
}

// addEntry keeps the entry's id if it can, and never gives it one that a later entry of the file has.
func (m *merger) addEntry(read *record, inFile map[string]bool) *record {
	r := new(*read)
	r.Account = accountNamed(m.accounts, read.Account).Name
	if read.ID == "" {
		for r.ID == "" || inFile[r.ID] {
			r.ID = m.nextID()
		}
	} else if m.byID[read.ID] != nil {
		r.ID = unused(read.ID, func(id string) bool { return m.byID[id] != nil || inFile[id] })
		r.FormerID = read.ID
	}
	m.fresh = append(m.fresh, r)
	return m.add(r)
}

func firstFew(names message.List) message.List {
	const few = 5
	if len(names) > few {
		return append(names[:few:few], "…")
	}
	return names
}

// reconcile settles an account's opening balance, given what its entries came
// to before the import, what those added come to, and the balance that the file states.
func (m *merger) reconcile(a, read *Account, before, added, stated Fen) {
	switch balance := a.Opening + before + added; {
	case a.Opening == read.Opening || balance == stated:
		// The file is an edition of this ledger, or carries on from it.
	case a.Opening == stated && read.Opening+added == stated, a.Opening == 0 && before == 0 && a.Imported == nil:
		// The ledger carries on from the file, or the account was only a name.
		m.warn(message.LedgerOpeningChanged.With(a.Name, a.Opening, read.Opening))
		a.Opening = read.Opening
	default:
		m.warn(message.LedgerBalanceDiffers.With(a.Name, stated, balance, a.Opening+stated-balance))
	}
}

// mergeFields takes the fields that were read, apart from those that stay as they first were.
func (m *merger) mergeFields(saved, read object, staying ...string) object {
	if saved == nil {
		return read
	}
	for _, f := range read {
		if old := saved.get(f.name); old != nil && (slices.Contains(staying, f.name) || sameJSON(old, f.value)) {
			continue
		} else if old != nil {
			m.warn(message.LedgerFieldReplaced.With(f.name, string(old)))
		}
		saved = saved.with(f.name, f.value)
	}
	return saved
}
