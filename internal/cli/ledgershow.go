package cli

import (
	"fmt"
	"strings"

	"kebiao/internal/ledger"
	"kebiao/internal/message"
)

// alignRight pads a column of amounts, which are ASCII.
func alignRight(lines [][]string, column int) [][]string {
	width := 0
	for _, cells := range lines {
		width = max(width, len(cells[column]))
	}
	for _, cells := range lines {
		cells[column] = fmt.Sprintf("%*s", width, cells[column])
	}
	return lines
}

func (c *console) showEntries(entries []ledger.Entry) {
	var lines [][]string
	for _, e := range entries {
		lines = append(lines, []string{e.ID, e.When(), e.Account, e.Amount.String(), c.word(e.Kind()), e.Category, e.Item, e.Note})
	}
	c.printColumns(alignRight(lines, 3))
}

func (c *console) showBalances(b ledger.Balances) {
	var lines [][]string
	for _, a := range b.Accounts {
		lines = append(lines, []string{a.Name, a.Balance.String()})
	}
	if len(lines) == 0 {
		c.say(message.LedgerNoAccounts)
	} else if len(lines) > 1 {
		lines = append(lines, []string{c.word(message.LedgerTotal), b.Total.String()})
	}
	c.printColumns(alignRight(lines, 1))
}

// showSummary scales each side's bars to its largest category.
func (c *console) showSummary(s ledger.Summary) {
	const longestBar = 24
	var lines [][]string
	for kind, side := range s.Sides() {
		lines = append(lines, []string{c.word(kind), side.Total.String(), "", ""})
		var gross ledger.Fen
		for _, share := range side.Categories {
			gross += max(share.Amount, 0)
		}
		for _, share := range side.Categories {
			line := []string{"  " + share.Label(c.language), share.Amount.String(), "", ""}
			if share.Amount > 0 {
				line[2] = fmt.Sprintf("%d%%", (200*share.Amount+gross)/(2*gross))
				line[3] = strings.Repeat("█", max(int(longestBar*share.Amount/side.Categories[0].Amount), 1))
			}
			lines = append(lines, line)
		}
	}
	fmt.Fprintln(c.stdout, s.Month)
	c.printColumns(alignRight(alignRight(append(lines, []string{c.word(message.LedgerNet), s.Net.String(), "", ""}), 1), 2))
}
