package brief

import (
	"context"

	"kebiao/internal/ledger"
	"kebiao/internal/message"
)

func balance(ctx context.Context, p *page) (Section, error) {
	section := Section{Title: p.say(message.BriefBalances)}
	book, err := ledger.Read(ctx, p.Store)
	if err != nil {
		return section, err
	}
	balances := book.Balances()
	for _, a := range balances.Accounts {
		section.add(a.Name + " " + a.Balance.String())
	}
	if len(balances.Accounts) > 1 {
		section.add(p.say(message.LedgerTotal) + " " + balances.Total.String())
	}
	return section, nil
}
