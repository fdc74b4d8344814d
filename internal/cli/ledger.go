package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kebiao/internal/agenda"
	"kebiao/internal/ledger"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// ledgerCommand holds the flags of ledger's subcommands, of which one runs.
type ledgerCommand struct {
	*console
	store        storeFlags
	operation    ledger.Operation
	json, dryRun bool
	// rightDay is --on as it was typed, since it may be relative to --date.
	rightDay string
}

func newLedgerCommand(c *console) *cobra.Command {
	l := &ledgerCommand{console: c}
	command := c.verbsCommand("ledger", message.LedgerShort, message.LedgerUsage, message.LedgerExamples, message.LedgerNotes)
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{wordSignedAmount(err)} })
	add := func(v verb, run func([]string) error) flagSet {
		flags := c.addVerb(command, v, &l.store, run)
		flags.toggle("json", message.FlagJSON, &l.json)
		return flags
	}
	o := &l.operation
	amount := (*string)(&o.Amount)
	// recording adds a verb whose arguments are these fields of the operation.
	recording := func(op ledger.Op, short, usage message.Text, least int, fields ...*string) flagSet {
		flags := add(verb{string(op), short, usage, least, len(fields)}, func(args []string) error {
			if fields[0] == amount {
				args = amountFirst(args)
			}
			for i, arg := range args {
				if strings.TrimSpace(arg) == "" {
					return usageError{message.WrongArguments.With(usage)}
				}
				*fields[i] = arg
			}
			o.Op = op
			return l.record()
		})
		if op != ledger.OpAccount {
			flags.text("note", message.FlagEntryNote, &o.Note)
		}
		return flags
	}
	recording(ledger.OpAccount, message.LedgerAccountShort, message.LedgerAccountUsage, 1, &o.Account).text("opening", message.FlagOpening, amount)
	for _, flags := range []flagSet{
		recording(ledger.OpExpense, message.LedgerExpenseShort, message.LedgerExpenseUsage, 1, amount, &o.Item),
		recording(ledger.OpIncome, message.LedgerIncomeShort, message.LedgerIncomeUsage, 1, amount, &o.Item),
	} {
		flags.account(message.FlagAccount, &o.Account)
		flags.value("category", "c", message.FlagEntryCategory, cobra.NoFileCompletions, into(&o.Category, nonEmpty))
	}
	recording(ledger.OpTransfer, message.LedgerTransferShort, message.LedgerTransferUsage, 3, amount, &o.Account, &o.To)
	l.declareCorrection(recording(ledger.OpCorrect, message.LedgerCorrectShort, message.LedgerCorrectUsage, 1, &o.Entry, amount))
	recording(ledger.OpRefund, message.LedgerRefundShort, message.LedgerRefundUsage, 1, &o.Entry, amount).account(message.FlagRefundAccount, &o.Account)
	add(verb{"balance", message.LedgerBalanceShort, message.LedgerBalanceUsage, 0, 0}, l.balance)
	add(verb{"list", message.LedgerListShort, message.LedgerListUsage, 0, 1}, l.list).account(message.FlagOnlyAccount, &o.Account)
	add(verb{"summary", message.LedgerSummaryShort, message.LedgerSummaryUsage, 0, 1}, l.summary)
	add(verb{"import", message.LedgerImportShort, message.LedgerImportUsage, 1, 1}, l.importFile).toggle("dry-run", message.FlagImportDryRun, &l.dryRun)
	c.addVerb(command, verb{"export", message.LedgerExportShort, message.LedgerExportUsage, 1, 1}, &l.store, l.exportFile)
	add(verb{"backup", message.BackupShort, message.BackupUsage, 0, 0}, l.backup)
	add(verb{"restore", message.RestoreShort, message.RestoreUsage, 0, 1}, l.restore)
	return command
}

func (l *ledgerCommand) declareCorrection(flags flagSet) {
	o := &l.operation
	flags.account(message.FlagRightAccount, &o.Account)
	flags.text("to", message.FlagRightTo, &o.To)
	flags.value("category", "c", message.FlagRightCategory, cobra.NoFileCompletions, into(&o.Category, nonEmpty))
	flags.text("item", message.FlagRightItem, &o.Item)
	flags.text("on", message.FlagRightDate, &l.rightDay)
	oneOf(flags, "as", message.FlagRightType, &o.RightType, ledger.Expense, ledger.Income)
}

// amountFirst also takes the order of speech, 午餐 9.5, where only the last argument is an amount.
func amountFirst(args []string) []string {
	isAmount := func(text string) bool { _, err := ledger.Yuan(text).Fen(); return err == nil }
	if last := len(args) - 1; slices.IndexFunc(args, isAmount) == last {
		return slices.Concat(args[last:], args[:last])
	}
	return args
}

// wordSignedAmount explains -9.5, which is taken for a flag.
func wordSignedAmount(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if _, notAmount := ledger.Yuan(unknown.GetSpecifiedShortnames()).Fen(); notAmount == nil {
			return message.LedgerNotPositive.With("-" + unknown.GetSpecifiedShortnames())
		}
	}
	return wordFlagError(err)
}

func (s flagSet) account(help message.Localized, target *string) {
	s.value("account", "a", help, cobra.NoFileCompletions, into(target, nonEmpty))
}

func (l *ledgerCommand) record() error {
	return l.withService(l.store, func(ctx context.Context, s *agenda.Service) (err error) {
		if l.rightDay != "" {
			if l.operation.RightDate, err = parseDay(l.rightDay, schedule.DateOf(s.Now())); err != nil {
				return usageError{message.BadFlag.With("on", err)}
			}
		}
		outcome, err := ledger.Apply(ctx, s.Store, store.Request{Action: "ledger " + string(l.operation.Op), Now: s.Now()}, l.language,
			ledger.Change{Operations: []ledger.Operation{l.operation}})
		if err != nil {
			return err
		}
		// The term's zone may be a day ahead of the machine's.
		if day := cmp.Or(l.operation.RightDate, l.store.day); day > schedule.DateOf(l.now.In(s.Now().Location())) && len(outcome.Result.Added) > 0 {
			defer l.say(message.LedgerDayAhead.With(day))
		}
		return l.showReceipt(outcome.Result)
	})
}

func (l *ledgerCommand) showReceipt(r ledger.Receipt) error {
	defer l.sayAll(r.Warnings)
	if l.json {
		return l.printJSON(r)
	}
	l.showEntries(r.Added)
	l.showBalances(r.Balances)
	return nil
}

func (l *ledgerCommand) read(use func(book *ledger.Ledger, s *agenda.Service) error) error {
	return l.withService(l.store, func(ctx context.Context, s *agenda.Service) error {
		book, err := ledger.Read(ctx, s.Store)
		if err != nil {
			return err
		}
		return use(book, s)
	})
}

func (l *ledgerCommand) balance([]string) error {
	return l.read(func(book *ledger.Ledger, _ *agenda.Service) error {
		if l.store.day != 0 {
			return l.showReceipt(ledger.Receipt{Balances: book.BalancesOn(l.store.day)})
		}
		return l.showReceipt(ledger.Receipt{Balances: book.Balances()})
	})
}

func (l *ledgerCommand) list(args []string) error {
	return l.read(func(book *ledger.Ledger, s *agenda.Service) (err error) {
		var month ledger.Month
		if text := strings.Join(args, ""); text != "all" {
			if month, err = ledger.ParseMonth(text, schedule.DateOf(s.Now())); err != nil {
				return usageError{err}
			}
		}
		entries, err := book.Entries(month, l.operation.Account)
		switch {
		case err != nil:
			return err
		case l.json:
			return l.printJSON(entries)
		case len(entries) == 0:
			l.say(message.LedgerNoEntries)
		}
		l.showEntries(entries)
		return nil
	})
}

func (l *ledgerCommand) summary(args []string) error {
	return l.read(func(book *ledger.Ledger, s *agenda.Service) error {
		month, err := ledger.ParseMonth(strings.Join(args, ""), schedule.DateOf(s.Now()))
		if err != nil {
			return usageError{err}
		} else if l.json {
			return l.printJSON(book.Summary(month))
		}
		l.showSummary(book.Summary(month))
		return nil
	})
}
