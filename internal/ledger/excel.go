package ledger

import (
	"io"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/workbook"
	"kebiao/schedule"
)

// WriteExcel writes a workbook of the entries, the balances and the months, in Chinese as all documents are.
func (l *Ledger) WriteExcel(w io.Writer, now time.Time) error {
	book := workbook.New("账本", now)
	l.entrySheet(book.AddSheet("明细", 14, 12, 8, 14, 13, 8, 12, 24, 30))
	l.accountSheet(book.AddSheet("账户", 20, 16, 16, 16))
	l.monthSheets(book.AddSheet("按月", 14, 22, 22, 22), book.AddSheet("按分类", 14, 10, 22, 16))
	return book.Write(w)
}

func writeMoney(sheet *workbook.Sheet, row, col int, style workbook.Style, amounts ...Fen) {
	style.Format, style.Right = "#,##0.00", true
	for i, amount := range amounts {
		sheet.Decimal(workbook.Cell(row, col+i), style, amount.String())
	}
}

// finishTable is for a sheet that is one table under a header.
func finishTable(sheet *workbook.Sheet, rows int, header ...string) {
	sheet.Row(1, workbook.Header, header...)
	sheet.Freeze(1, 0)
	sheet.Filter(workbook.Area{Row: 1, Col: 1, Rows: 1 + rows, Cols: len(header)})
}

func (l *Ledger) entrySheet(sheet *workbook.Sheet) {
	plain, left := workbook.Style{}, workbook.Style{Left: true}
	for i, e := range l.inOrder() {
		row := i + 2
		sheet.Text(workbook.Cell(row, 1), plain, e.ID)
		sheet.Number(workbook.Cell(row, 2), workbook.Style{Format: "yyyy-mm-dd"}, float64(e.Date-schedule.NewDate(1899, 12, 30)))
		sheet.Text(workbook.Cell(row, 3), plain, e.clock())
		sheet.Text(workbook.Cell(row, 4), plain, e.Account)
		writeMoney(sheet, row, 5, plain, e.Amount)
		sheet.Text(workbook.Cell(row, 6), plain, e.Kind().In(message.Chinese))
		sheet.Text(workbook.Cell(row, 7), plain, e.Category)
		sheet.Text(workbook.Cell(row, 8), left, e.Item)
		sheet.Text(workbook.Cell(row, 9), left, e.Note)
	}
	finishTable(sheet, len(l.records), "编号", "日期", "时间", "账户", "金额", "类型", "分类", "事项", "备注")
}

func (l *Ledger) accountSheet(sheet *workbook.Sheet) {
	sheet.Row(1, workbook.Header, "账户", "期初余额", "变动", "余额")
	line := func(row int, style workbook.Style, b Balance) {
		sheet.Row(row, style, b.Name)
		writeMoney(sheet, row, 2, style, b.Opening, b.Balance-b.Opening, b.Balance)
	}
	balances := l.Balances()
	total := Balance{Name: "合计", Balance: balances.Total}
	for i, b := range balances.Accounts {
		line(i+2, workbook.Style{}, b)
		total.Opening += b.Opening
	}
	line(len(balances.Accounts)+2, workbook.Style{Font: workbook.Font{Bold: true}, Fill: workbook.LightBlue}, total)
}

func (l *Ledger) monthSheets(totals, categories *workbook.Sheet) {
	totals.Row(1, workbook.Header, "月份", "支出", "收入", "结余")
	months, shares := l.months(), 0
	for i, month := range months {
		s := l.Summary(month)
		totals.Row(i+2, workbook.Style{}, string(month))
		writeMoney(totals, i+2, 2, workbook.Style{}, s.Expense.Total, s.Income.Total, s.Net)
		for t, side := range s.Sides() {
			for _, share := range side.Categories {
				shares++
				categories.Row(shares+1, workbook.Style{}, string(month), t.In(message.Chinese), share.Label(message.Chinese))
				writeMoney(categories, shares+1, 4, workbook.Style{}, share.Amount)
			}
		}
	}
	if len(months) > 0 {
		totals.Chart(workbook.Cell(len(months)+3, 1), "每月支出", workbook.Area{Row: 1, Col: 1, Rows: len(months) + 1})
	}
	finishTable(categories, shares, "月份", "类型", "分类", "金额")
}
