package ledger

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/internal/message"
)

// pairTransfers joins the halves that name each other, then those of one moment, of one day, and of days close together.
func (m *merger) pairTransfers() {
	const slowestTransfer = 3
	halves, stated := map[Fen][]*record{}, map[*record]*record{}
	for _, r := range m.fresh {
		if stated[r], r.Pair = m.named[r.Pair], ""; r.Type == Transfer {
			halves[r.Amount] = append(halves[r.Amount], r)
		}
	}
	for _, fits := range []func(a, b *record) bool{
		func(a, b *record) bool { return stated[a] == b },
		func(a, b *record) bool { return a.Date == b.Date && a.clock() == b.clock() },
		func(a, b *record) bool { return a.Date == b.Date },
		func(a, b *record) bool { return max(a.Date-b.Date, b.Date-a.Date) <= slowestTransfer },
	} {
		for _, r := range m.fresh {
			if r.Type != Transfer || r.Pair != "" {
				continue
			}
			others := halves[-r.Amount]
			if at := slices.IndexFunc(others, func(o *record) bool { return o.Pair == "" && o.Account != r.Account && fits(r, o) }); at >= 0 {
				pair(r, others[at])
			}
		}
	}
	for _, r := range m.fresh {
		if r.Type == Transfer && r.Pair == "" {
			r.Type = typeInFile("", r.Amount)
			m.warn(message.LedgerHalfTransfer.With(r.ID, r.Type))
		}
	}
}

// linkOriginals has each correction and refund name its original, and count where that does.
func (m *merger) linkOriginals() {
	for _, r := range m.fresh {
		m.resolve(r)
	}
	for _, r := range m.fresh {
		root := m.follow(r, func(r *record) string { return cmp.Or(r.Corrects, r.Refunds) })
		switch {
		case root == nil:
			r.Corrects, r.Refunds = "", ""
		case r.Corrects != "":
			r.Corrects = m.follow(r, func(r *record) string { return r.Corrects }).ID
			fallthrough
		case r.Refunds != "":
			r.Type, r.Category = root.Type, root.Category
		case r.Type == Expense && r.Amount > 0 || r.Type == Income && r.Amount < 0:
			m.warn(message.LedgerOddSign.With(r.ID, r.Type, r.Amount))
		}
	}
}

var referencePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(` + correctionWord + `|` + refundWord + `)[\s\pZ:：]*([\w-]+)`)
})

// resolve turns the file's name for an entry's original, in its links or its note, into the ledger's.
func (m *merger) resolve(r *record) {
	word, id := correctionWord, r.Corrects
	if r.Refunds != "" {
		word, id = refundWord, r.Refunds
	} else if noted := referencePattern().FindStringSubmatch(r.Note); id == "" && noted != nil {
		word, id = noted[1], noted[2]
	}
	r.Corrects, r.Refunds = "", ""
	switch original := m.named[id]; {
	case original == nil || (original.Type == Transfer) != (r.Type == Transfer):
		if strings.HasPrefix(id, idPrefix) {
			m.warn(message.LedgerNoOriginal.With(r.ID, id))
		}
	case word == correctionWord:
		r.Corrects = original.ID
	default:
		r.Refunds = original.ID
	}
}

// follow returns the entry at the end of a chain of links, or nil if they run in a circle.
func (l *Ledger) follow(r *record, link func(*record) string) *record {
	const longestChain = 100
	for range longestChain {
		if link(r) == "" {
			return r
		}
		r = l.byID[link(r)]
	}
	return nil
}
