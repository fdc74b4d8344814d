package ledger

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// An Op is a kind of operation.
type Op string

// The operations.
const (
	OpAccount  Op = "account"
	OpExpense  Op = "expense"
	OpIncome   Op = "income"
	OpTransfer Op = "transfer"
	OpCorrect  Op = "correct"
	OpRefund   Op = "refund"
)

// Values implements [entity.Enum].
func (Op) Values() []string {
	return []string{"account", "expense", "income", "transfer", "correct", "refund"}
}

// An Operation is one thing that a person records.
type Operation struct {
	Op       Op              `json:"op" jsonschema:"account 新建账户或改期初余额；expense 支出；income 收入；transfer 在自己的账户间转账；correct 修正金额；refund 退款"`
	Amount   Yuan            `json:"amount,omitempty" jsonschema:"以元为单位的正数，最多两位小数，如 \"9.50\"。account 填期初余额（可为负）；correct 填正确的金额（0 表示作废）；refund 省略则全额退"`
	Account  string          `json:"account,omitempty" jsonschema:"账户全名；转账时是转出账户。只有一个账户时可省略"`
	To       string          `json:"to,omitempty" jsonschema:"转入账户"`
	Entry    string          `json:"entry,omitempty" jsonschema:"correct、refund 所针对的原记录的 id"`
	Category string          `json:"category,omitempty" jsonschema:"收支的分类，如 餐饮、交通；尽量沿用已有的"`
	Item     string          `json:"item,omitempty" jsonschema:"事项，如 午餐"`
	Note     string          `json:"note,omitempty"`
	Date     schedule.Date   `json:"date,omitzero" jsonschema:"默认为现在"`
	Time     *schedule.Clock `json:"time,omitempty"`
}

// dated leaves out the time at midnight, which is what a day with no time stands for.
func (o Operation) dated(now time.Time) Operation {
	if clock := schedule.Clock(now.Hour()*60 + now.Minute()); o.Date == 0 && o.Time == nil && clock != 0 {
		o.Time = &clock
	}
	o.Date = cmp.Or(o.Date, schedule.DateOf(now))
	return o
}

func (l *Ledger) apply(o Operation) error {
	for _, text := range []*string{&o.Account, &o.To, &o.Entry, &o.Category, &o.Item, &o.Note} {
		const longest = 500
		if *text = strings.TrimSpace(*text); utf8.RuneCountInString(*text) > longest {
			return message.LedgerTextTooLong.With(longest)
		}
	}
	// An entry that could not be read back could not be deleted either.
	if _, err := schedule.ParseDate(o.Date.String()); err != nil {
		return message.NotDate.With(o.Date.String())
	}
	if field := o.strayField(); field != "" {
		return message.LedgerStrayField.With(field, string(o.Op))
	}
	switch o.Op {
	case OpAccount:
		return l.setAccount(o)
	case OpExpense:
		return l.enter(o, Expense, -1)
	case OpIncome:
		return l.enter(o, Income, 1)
	case OpTransfer:
		return l.transfer(o)
	case OpCorrect:
		return l.correct(o)
	case OpRefund:
		return l.refund(o)
	}
	return message.About.With("op", message.NotOneOf.With(string(o.Op), message.List(o.Op.Values())))
}

// strayField names a field that would be ignored, though whoever gave it expects it to count.
func (o Operation) strayField() string {
	switch {
	case o.To != "" && o.Op != OpTransfer:
		return "to"
	case o.Entry != "" && o.Op != OpCorrect && o.Op != OpRefund:
		return "entry"
	case o.Account != "" && o.Op == OpCorrect:
		return "account"
	case o.Category != "" && (o.Op == OpCorrect || o.Op == OpRefund):
		return "category"
	}
	return ""
}

func (l *Ledger) setAccount(o Operation) error {
	if notation.NameKey(o.Account) == "" {
		return message.LedgerNameless.With()
	}
	opening, err := cmp.Or(o.Amount, "0").Fen()
	if err != nil {
		return err
	}
	if a := accountNamed(l.accounts, o.Account); a == nil {
		l.addAccount(&Account{Name: o.Account, Opening: opening})
	} else if o.Amount != "" {
		a.Opening = opening
	}
	return nil
}

func (o Operation) record(t Type, account string, amount Fen) *record {
	return &record{Entry: Entry{Date: o.Date, Time: o.Time, Account: account, Amount: amount, Type: t, Category: o.Category, Item: o.Item, Note: o.Note}}
}

func (l *Ledger) enter(o Operation, t Type, sign Fen) error {
	amount, badAmount := o.Amount.positive()
	a, badAccount := findAccount(l.accounts, o.Account)
	if err := cmp.Or(badAmount, badAccount); err != nil {
		return err
	}
	l.add(o.record(t, a.Name, sign*amount))
	return nil
}

func (l *Ledger) transfer(o Operation) error {
	amount, badAmount := o.Amount.positive()
	from, badFrom := findAccount(l.accounts, o.Account)
	to, badTo := findAccount(l.accounts, o.To)
	if err := cmp.Or(badAmount, badFrom, badTo); err != nil {
		return err
	} else if from == to {
		return message.LedgerSameAccount.With()
	}
	pair(l.add(o.record(Transfer, from.Name, -amount)), l.add(o.record(Transfer, to.Name, amount)))
	return nil
}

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
	right, badAmount := o.Amount.Fen()
	original, badEntry := l.original(o.Entry)
	if err := cmp.Or(badAmount, badEntry); err != nil {
		return err
	} else if right < 0 {
		return message.LedgerNotPositive.With(string(o.Amount))
	}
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
