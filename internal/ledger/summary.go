package ledger

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Balance is what an account holds.
type Balance struct {
	Name    string `json:"name"`
	Opening Fen    `json:"opening"`
	Balance Fen    `json:"balance"`
}

// Balances are those of all the accounts.
type Balances struct {
	Accounts []Balance `json:"accounts"`
	Total    Fen       `json:"total"`
}

// Balances adds up the entries.
func (l *Ledger) Balances() Balances { return l.balancesAfter(l.records) }

// BalancesOn adds up the entries until the end of a day, with their later corrections.
func (l *Ledger) BalancesOn(day schedule.Date) Balances {
	return l.balancesAfter(slices.DeleteFunc(slices.Clone(l.records), func(r *record) bool { return l.dayOf(r) > day }))
}

func (l *Ledger) balancesAfter(records []*record) Balances {
	moved, b := movements(records), Balances{Accounts: []Balance{}}
	for _, a := range l.accounts {
		b.Accounts = append(b.Accounts, Balance{a.Name, a.Opening, a.Opening + moved[a.Name]})
		b.Total += a.Opening + moved[a.Name]
	}
	return b
}

// movements sums the entries by account.
func movements(records []*record) map[string]Fen {
	sums := map[string]Fen{}
	for _, r := range records {
		sums[r.Account] += r.Amount
	}
	return sums
}

// A Month has the form 2026-09.
type Month string

// monthOf returns the month that a day lies in.
func monthOf(d schedule.Date) Month { return Month(d.String()[:len("2026-09")]) }

// ParseMonth reads 2026-09, 2026/9, 2026年9月, or 9月 for the latest September. No text is today's month.
func ParseMonth(text string, today schedule.Date) (Month, error) {
	if text == "" {
		return monthOf(today), nil
	}
	plain := strings.NewReplacer("年", "-", "/", "-", ".", "-", "月", "", " ", "").Replace(width.Fold.String(text))
	if month, err := strconv.Atoi(plain); err == nil {
		year, thisMonth, _ := today.Civil()
		if month > thisMonth {
			year--
		}
		plain = strconv.Itoa(year) + "-" + plain
	}
	first, err := time.Parse("2006-1", plain)
	if err != nil {
		return "", message.LedgerNotMonth.With(text)
	}
	return monthOf(schedule.DateOf(first)), nil
}

// Entries returns those of a month and of an account in order of time. Either may be empty, for all.
// A month's entries come with their later corrections, as in its [Ledger.Summary].
func (l *Ledger) Entries(month Month, account string) ([]Entry, error) {
	if account != "" {
		a, err := findAccount(l.accounts, account)
		if err != nil {
			return nil, err
		}
		account = a.Name
	}
	return slices.DeleteFunc(l.inOrder(), func(e Entry) bool {
		return month != "" && monthOf(e.Date) != month && l.monthOf(l.byID[e.ID]) != month || account != "" && e.Account != account
	}), nil
}

// inOrder puts an entry with no time after those that were recorded before it on its day.
func (l *Ledger) inOrder() []Entry {
	all := make([]Entry, len(l.records))
	times, latest := map[string]schedule.Clock{}, map[schedule.Date]schedule.Clock{}
	for i, r := range l.records {
		all[i], times[r.ID] = r.Entry, *cmp.Or(r.Time, new(latest[r.Date]))
		latest[r.Date] = max(latest[r.Date], times[r.ID])
	}
	slices.SortStableFunc(all, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(times[a.ID], times[b.ID]))
	})
	return all
}

// When returns the date, and the time if there is one.
func (e Entry) When() string { return strings.TrimSpace(e.Date.String() + " " + e.clock()) }

func (e Entry) clock() string {
	if e.Time == nil {
		return ""
	}
	return e.Time.String()
}

// Kind says what an entry is.
func (e Entry) Kind() message.Localized {
	switch {
	case e.Corrects != "":
		return message.LedgerCorrection
	case e.Refunds != "":
		return message.LedgerRefund
	}
	return e.Type
}

// A Summary is one month's spending and income. Transfers are neither.
type Summary struct {
	Month   Month `json:"month"`
	Expense Side  `json:"expense"`
	Income  Side  `json:"income"`
	// Net is income less expense.
	Net Fen `json:"net"`
}

// Sides yields spending and then income.
func (s Summary) Sides() iter.Seq2[Type, Side] {
	return func(yield func(Type, Side) bool) { _ = yield(Expense, s.Expense) && yield(Income, s.Income) }
}

// A Side is spending or income, with the largest category first. Only refunds make an amount negative.
type Side struct {
	Total      Fen     `json:"total"`
	Categories []Share `json:"categories"`
}

// A Share is what one category came to. The Category may be empty.
type Share struct {
	Category string `json:"category"`
	Amount   Fen    `json:"amount"`
}

// Label names the category.
func (s Share) Label(l message.Language) string {
	return cmp.Or(s.Category, message.LedgerNoCategory.In(l))
}

// dayOf counts a correction on the day that it corrects. A refund counts on its own.
func (l *Ledger) dayOf(r *record) schedule.Date { return cmp.Or(l.byID[r.Corrects], r).Date }

func (l *Ledger) monthOf(r *record) Month { return monthOf(l.dayOf(r)) }

// Summary adds up a month by category.
func (l *Ledger) Summary(month Month) Summary {
	spent, earned := map[string]Fen{}, map[string]Fen{}
	for _, r := range l.records {
		switch {
		case l.monthOf(r) != month:
		case r.Type == Expense:
			spent[r.Category] -= r.Amount
		case r.Type == Income:
			earned[r.Category] += r.Amount
		}
	}
	s := Summary{Month: month, Expense: sideOf(spent), Income: sideOf(earned)}
	s.Net = s.Income.Total - s.Expense.Total
	return s
}

func sideOf(sums map[string]Fen) Side {
	side := Side{Categories: []Share{}}
	for category, amount := range sums {
		if side.Total += amount; amount != 0 {
			side.Categories = append(side.Categories, Share{category, amount})
		}
	}
	slices.SortFunc(side.Categories, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Category, b.Category))
	})
	return side
}

// months returns, in order, those with any spending or income.
func (l *Ledger) months() []Month {
	seen := map[Month]bool{}
	for _, r := range l.records {
		if r.Type != Transfer {
			seen[l.monthOf(r)] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
