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
	Op        Op              `json:"op" jsonschema:"account 新建账户或改期初余额；expense 支出；income 收入；transfer 在自己的账户间转账；correct 修正一笔记录，只填记错的字段；refund 退款"`
	Amount    Yuan            `json:"amount,omitempty" jsonschema:"以元为单位的正数，最多两位小数，如 \"9.50\"。account 填期初余额（可为负）；correct 填正确的金额（0 表示作废，省略则不变）；refund 省略则全额退"`
	Account   string          `json:"account,omitempty" jsonschema:"账户全名；转账时是转出账户。只有一个账户时可省略"`
	To        string          `json:"to,omitempty" jsonschema:"转入账户"`
	Entry     string          `json:"entry,omitempty" jsonschema:"correct、refund 所针对的原记录的 id"`
	Category  string          `json:"category,omitempty" jsonschema:"收支的分类，如 餐饮、交通；尽量沿用已有的"`
	Item      string          `json:"item,omitempty" jsonschema:"事项，如 午餐"`
	Note      string          `json:"note,omitempty"`
	Date      schedule.Date   `json:"date,omitzero" jsonschema:"默认为现在"`
	Time      *schedule.Clock `json:"time,omitempty"`
	RightDate schedule.Date   `json:"rightDate,omitzero" jsonschema:"仅 correct：原记录正确的日期"`
	RightType Type            `json:"rightType,omitempty" jsonschema:"仅 correct：收支记反了时，填 expense 或 income"`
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
	for _, day := range []schedule.Date{o.Date, cmp.Or(o.RightDate, o.Date)} {
		if _, err := schedule.ParseDate(day.String()); err != nil {
			return message.NotDate.With(day.String())
		}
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
	case o.To != "" && o.Op != OpTransfer && o.Op != OpCorrect:
		return "to"
	case o.Entry != "" && o.Op != OpCorrect && o.Op != OpRefund:
		return "entry"
	case o.Category != "" && o.Op == OpRefund:
		return "category"
	case o.RightDate != 0 && o.Op != OpCorrect:
		return "rightDate"
	case o.RightType != "" && o.Op != OpCorrect:
		return "rightType"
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
