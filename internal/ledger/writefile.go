package ledger

import (
	"encoding/json"
	"io"
	"strings"
)

// WriteJSON writes ledger.json. What was imported comes out as it went in,
// but for the balances that have moved since and the ids that had to change.
func (l *Ledger) WriteJSON(w io.Writer) error {
	accounts, transactions := []object{}, []object{}
	for i, balance := range l.Balances().Accounts {
		accounts = append(accounts, l.accounts[i].inFile(balance.Balance))
	}
	for _, r := range l.records {
		transactions = append(transactions, l.inFile(r))
	}
	head := l.head
	if head == nil {
		head = object{{"version", encode("1.0")}}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(head.with(accountsField, encode(accounts)).with(transactionsField, encode(transactions)))
}

func (f Fen) number() json.RawMessage { return json.RawMessage(f.String()) }

func (a *Account) inFile(balance Fen) object {
	o := a.Imported
	if o == nil {
		return object{{"id", encode(a.ID)}, {"name", encode(a.Name)}, {"balance", balance.number()}}
	}
	if id := o.text("id"); id != "" && id != a.ID {
		o = o.with("id", encode(a.ID)).with("name", encode(a.Name))
	}
	if stated, err := o.money("balance"); err != nil || stated != balance {
		o = o.with("balance", balance.number())
	}
	return o
}

func (l *Ledger) inFile(r *record) object {
	o := r.imported()
	if o == nil {
		o = object{{"id", encode(r.ID)}, {"date", encode(r.Date)}, {"time", encode(r.clock())}, {"account", encode(r.Account)}, {"amount", r.Amount.number()},
			{"type", encode(r.Type)}, {"category", encode(r.Category)}, {"item", encode(r.Item)}, {"note", encode(r.Note)}}
	}
	// The file's own word for the account may mean another among the accounts of other files.
	if a, _ := findAccount(l.accounts, o.text("account")); a == nil || a.Name != r.Account {
		o = o.with("account", encode(r.Account))
	}
	if strings.TrimSpace(o.text("id")) != r.ID {
		o = o.with("id", encode(r.ID))
	}
	links, renamed := fileLinks{r.Links, r.FormerID}, false
	for _, id := range []string{r.ID, r.Corrects, r.Refunds, r.Pair} {
		renamed = renamed || id != "" && l.byID[id].FormerID != ""
	}
	if (renamed || r.Imported == nil) && links != (fileLinks{}) {
		o = o.with(linksField, encode(links))
	}
	return o
}
