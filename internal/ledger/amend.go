package ledger

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/message"
)

// The words with which the note of a correction or a refund names its original, as ledger.json has it.
const (
	correctionWord = "修正"
	refundWord     = "退款"
)

// following returns an entry that counts where the original does, and whose note names it.
func (o Operation) following(original *record, word string, amount Fen) *record {
	o.Category, o.Item, o.Note = original.Category, cmp.Or(o.Item, original.Item), strings.TrimSpace(word+" "+original.ID+" "+o.Note)
	return o.record(original.Type, original.Account, amount)
}

// original finds an entry by its ID, of which txn- and the leading zeros may be left out.
func (l *Ledger) original(id string) (*record, error) {
	r := cmp.Or(l.byID[id], l.byID[idPrefix+strings.Repeat("0", max(3-len(id), 0))+id])
	switch {
	case r == nil:
		return nil, message.LedgerUnknownEntry.With(id)
	case r.Corrects != "":
		return nil, message.LedgerIsCorrection.With(r.ID, r.Corrects)
	}
	return r, nil
}

// corrected returns an entry's amount with its corrections.
func (l *Ledger) corrected(original *record) Fen {
	amount := original.Amount
	for _, r := range l.records {
		if r.Corrects == original.ID {
			amount += r.Amount
		}
	}
	return amount
}

// refundable returns how much of an entry has not been paid back.
func (l *Ledger) refundable(original *record) Fen {
	left := l.corrected(original)
	for _, r := range l.records {
		if r.Refunds == original.ID {
			left += l.corrected(r)
		}
	}
	return left.withSignOf(original.Amount)
}

func (l *Ledger) correct(o Operation) error {
	original, err := l.original(o.Entry)
	if err != nil {
		return err
	}
	right := l.corrected(original).withSignOf(original.Amount)
	if o.Amount != "" {
		if right, err = o.Amount.Fen(); err != nil {
			return err
		} else if right < 0 {
			return message.LedgerNotPositive.With(string(o.Amount))
		}
	}
	anew, differs, err := l.rightOperation(original, o)
	switch {
	case err != nil:
		return err
	case differs && right == 0:
		return message.LedgerCancelled.With(original.ID)
	case differs:
		anew.Amount = Yuan(right.String())
		return l.replace(original, anew, Operation{Date: o.Date, Time: o.Time})
	case o.Amount == "":
		return message.LedgerNothingToCorrect.With(original.ID)
	}
	return l.correctAmount(original, right, o)
}

// operationOf returns the operation that would record an entry, with its corrections, again.
func (l *Ledger) operationOf(r *record) Operation {
	o := Operation{Op: Op(r.Type), Amount: Yuan(l.corrected(r).withSignOf(r.Amount).String()),
		Account: r.Account, Category: r.Category, Item: r.Item, Note: r.Note, Date: r.Date, Time: r.Time}
	switch other := l.byID[r.Pair]; {
	case r.Refunds != "":
		o.Op, o.Entry, o.Category, o.Note = OpRefund, r.Refunds, "", strings.TrimSpace(strings.TrimPrefix(r.Note, refundWord+" "+r.Refunds))
	case other != nil && r.Amount < 0:
		o.To = other.Account
	case other != nil:
		o.Account, o.To = other.Account, r.Account
	}
	return o
}

// rightOperation returns that of an entry with a correction's fields, and whether more than the amount then differs.
func (l *Ledger) rightOperation(original *record, o Operation) (right Operation, differs bool, err error) {
	was := l.operationOf(original)
	switch {
	case o.To != "" && was.Op != OpTransfer:
		return right, false, message.LedgerStrayField.With("to", original.Kind())
	case o.RightType != "" && was.Op != OpExpense && was.Op != OpIncome:
		return right, false, message.LedgerKindStays.With(original.ID)
	case !slices.Contains([]Type{"", Expense, Income}, o.RightType):
		return right, false, message.NotOneOf.With(string(o.RightType), message.List{string(Expense), string(Income)})
	}
	right = was
	for _, account := range [][2]*string{{&o.Account, &right.Account}, {&o.To, &right.To}} {
		if given := *account[0]; given != "" {
			a, err := findAccount(l.accounts, given)
			if err != nil {
				return right, false, err
			}
			*account[1] = a.Name
		}
	}
	right.Op, right.Category, right.Item = cmp.Or(Op(o.RightType), was.Op), cmp.Or(o.Category, was.Category), cmp.Or(o.Item, was.Item)
	if o.RightDate != 0 && o.RightDate != was.Date {
		right.Date, right.Time = o.RightDate, nil
	}
	// Beside a new amount alone, a note gives the reason for that.
	if right != was || o.Amount == "" {
		right.Note = cmp.Or(o.Note, was.Note)
	}
	return right, right != was, nil
}

// replace cancels an entry at the time of now, and records another in its place. Its refunds move to that.
func (l *Ledger) replace(original *record, anew, now Operation) error {
	refunds := slices.DeleteFunc(slices.Clone(l.records), func(r *record) bool { return r.Refunds != original.ID || l.corrected(r) == 0 })
	operations := []Operation{anew}
	for _, r := range refunds {
		refund := l.operationOf(r)
		if refund.Account == original.Account {
			refund.Account = anew.Account
		}
		if refund.Item == original.Item {
			refund.Item = anew.Item
		}
		operations = append(operations, refund)
	}
	for _, r := range append(refunds, original) {
		if l.corrected(r) == 0 {
			continue
		}
		if err := l.correctAmount(r, 0, now); err != nil {
			return err
		}
	}
	next := len(l.records)
	for i, o := range operations {
		if i > 0 {
			o.Entry = l.records[next].ID
		}
		if err := l.apply(o); err != nil {
			return err
		}
	}
	return nil
}

func (l *Ledger) correctAmount(original *record, right Fen, o Operation) error {
	was := l.corrected(original).withSignOf(original.Amount)
	refunded := l.byID[original.Refunds]
	switch growth := right - was; {
	case growth == 0:
		return message.LedgerAlreadyRight.With(original.ID, right)
	case growth < 0 && -growth > l.refundable(original):
		return message.LedgerBelowRefunds.With(original.ID, was-l.refundable(original))
	case growth > 0 && refunded != nil && growth > l.refundable(refunded):
		return message.LedgerRefundTooLarge.With(refunded.ID, was+l.refundable(refunded))
	}
	amend := func(r *record) *record {
		correction := o.following(r, correctionWord, (right - was).withSignOf(r.Amount))
		correction.Corrects = r.ID
		return l.add(correction)
	}
	if correction := amend(original); original.Pair != "" {
		pair(correction, amend(l.byID[original.Pair]))
	}
	return nil
}

func (l *Ledger) refund(o Operation) error {
	original, err := l.original(o.Entry)
	if err != nil {
		return err
	} else if original.Type == Transfer || original.Refunds != "" {
		return message.LedgerNotRefundable.With(original.ID)
	}
	left := max(l.refundable(original), 0)
	amount := left
	if o.Amount != "" {
		amount, err = o.Amount.positive()
	}
	a, badAccount := findAccount(l.accounts, cmp.Or(o.Account, original.Account))
	if err := cmp.Or(err, badAccount); err != nil {
		return err
	} else if left == 0 {
		return message.LedgerNothingToRefund.With(original.ID)
	} else if amount > left {
		return message.LedgerRefundTooLarge.With(original.ID, left)
	}
	refund := o.following(original, refundWord, -amount.withSignOf(original.Amount))
	refund.Refunds, refund.Account = original.ID, a.Name
	l.add(refund)
	return nil
}
