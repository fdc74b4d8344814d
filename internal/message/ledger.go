package message

// The ledger's words.
var (
	LedgerExpense    = Text{"expense", "支出"}
	LedgerIncome     = Text{"income", "收入"}
	LedgerTransfer   = Text{"transfer", "转账"}
	LedgerCorrection = Text{"correction", "修正"}
	LedgerRefund     = Text{"refund", "退款"}
	LedgerNoCategory = Text{"(no category)", "未分类"}
)

// What the ledger refuses, and what it warns of.
var (
	LedgerNotAmount        = Text{"%q is not an amount like 9.50, in yuan with at most two decimals", "%q 不是有效的金额。请以元为单位，最多两位小数，如 9.50"}
	LedgerTooMuch          = Text{"%q is beyond the largest amount, %s", "%q 超过了金额上限 %s"}
	LedgerNotPositive      = Text{"%q is not above zero; give amounts without a sign", "金额 %q 须大于零，不用写正负号"}
	LedgerNotMonth         = Text{"%q is not a month like 2026-09", "%q 不是有效的月份，应写成 2026-09"}
	LedgerNoAccounts       = Text{"there is no account yet; add one with: kebiao ledger account NAME --opening AMOUNT", "还没有账户。请先运行：kebiao ledger account 名称 --opening 余额"}
	LedgerWhichAccount     = Text{"say which account: %s", "请指明账户：%s"}
	LedgerUnknownAccount   = Text{"there is no account %q; the accounts are %s", "没有 %q 这个账户，现有：%s"}
	LedgerNameless         = Text{"an account needs a name", "账户须有名称"}
	LedgerSameAccount      = Text{"a transfer needs two different accounts", "转出和转入不能是同一个账户"}
	LedgerTextTooLong      = Text{"a name or a note has at most %d characters", "名称和备注不能超过 %d 个字"}
	LedgerStrayField       = Text{"%s has no meaning for %s", "%s 不能用于 %s"}
	LedgerKindStays        = Text{"%s is a transfer or a refund, and cannot become an expense or income", "%s 是转账或退款，不能改成支出或收入"}
	LedgerCancelled        = Text{"%s would come to 0, so there is nothing else to correct", "%s 的金额为 0，不必再修正其他内容"}
	LedgerNothingToCorrect = Text{"that would leave %s as it is; say what is right: the amount, or another field", "%s 没有变化。请给出正确的金额或其他内容"}
	LedgerUnknownEntry     = Text{"there is no entry %q; see: kebiao ledger list", "没有编号为 %q 的记录，可用 kebiao ledger list 查看"}
	LedgerIsCorrection     = Text{"%s is a correction; name its original, %s", "%s 是一条修正记录，请改用原记录 %s"}
	LedgerAlreadyRight     = Text{"%s already comes to %s", "%s 的金额已经是 %s"}
	LedgerBelowRefunds     = Text{"%s cannot be less than the %s that was refunded", "%s 已退款 %s，金额不能比这更少"}
	LedgerRefundTooLarge   = Text{"no more of %s can be refunded than %s", "%s 最多还能退 %s"}
	LedgerNothingToRefund  = Text{"%s has been refunded in full, or cancelled", "%s 已全额退款或已作废"}
	LedgerDayAhead         = Text{"%s is still to come; if that is a slip, use: kebiao ledger correct ENTRY --on DATE", "%s 还没有到。如果日期写错了，请用：kebiao ledger correct 编号 --on 日期"}
	LedgerHasOwnImport     = Text{"a ledger is imported with: kebiao ledger import %s", "账本请这样导入：kebiao ledger import %s"}
	LedgerNotRefundable    = Text{"%s is a transfer or a refund; correct it instead", "%s 是转账或退款，不能退款，请改用 correct 修正"}
	LedgerOpeningChanged   = Text{"the opening balance of %s went from %s to %s", "「%s」的期初余额由 %s 改为 %s"}
	LedgerOverdrawn        = Text{"%s is now below zero, at %s", "「%s」的余额已为负数：%s"}
)

// Reading ledger.json.
var (
	LedgerFileTooLarge   = Text{"it is larger than %d MB", "文件超过 %d MB"}
	LedgerNotJSON        = Text{"this is not valid JSON (%s)", "不是有效的 JSON（%s）"}
	LedgerNotObject      = Text{"it is not a JSON object", "不是 JSON 对象"}
	LedgerNotLedger      = Text{"this is not a ledger.json, which has the lists accounts and transactions", "这不是 ledger.json：其中应有 accounts 和 transactions 两个数组"}
	LedgerFileVersion    = Text{"it has version %s, and kebiao reads version 1", "文件版本是 %s，kebiao 只能读版本 1"}
	LedgerRenamed        = Text{"ids that other entries had taken were changed (%d): %s", "有 %d 条记录的编号已被别的记录占用，已改号：%s"}
	LedgerReworded       = Text{"entries that the file now words otherwise stay as they were saved (%d): %s", "有 %d 条已保存的记录在文件里被改写过，仍保持原样：%s"}
	LedgerAmountEdited   = Text{"%s is %s in the file and stays %s here; change it with: kebiao ledger correct", "%s 在文件里是 %s，这里仍是 %s。如需修改，请用 kebiao ledger correct"}
	LedgerHalfTransfer   = Text{"%s is a transfer with no other half, so it counts as %s", "%s 是转账，但找不到对应的另一笔，已按%s计"}
	LedgerNoOriginal     = Text{"%s names %s, but the file has no such original, so it counts on its own", "%s 提到的 %s 在文件里找不到对应的原记录，已单独入账"}
	LedgerOddSign        = Text{"%s is marked %s but has the amount %s; the sign decides, and minus is money out", "%s 标为%s，金额却是 %s。已按正负号入账：负数为转出"}
	LedgerBalanceDiffers = Text{"%s has %s in the file and %s here; if the file is right, set the opening balance to %s", "「%s」在文件里的余额是 %s，这里是 %s。若以文件为准，请把期初余额改为 %s"}
	LedgerFieldReplaced  = Text{"the field %s now has this file's value; it was %s", "字段 %s 已改用本文件的值，原为 %s"}
)

// kebiao ledger.
var (
	LedgerShort    = Text{"Keep accounts of income and expenses", "记账：收支、转账、余额和月度汇总"}
	LedgerUsage    = Text{"kebiao ledger COMMAND [flags]", "kebiao ledger 命令 [选项]"}
	LedgerExamples = Text{
		"kebiao ledger account card --opening 100\nkebiao ledger expense 9.5 lunch -a card -c food\nkebiao ledger correct txn-001 8.5\nkebiao ledger summary 2026-09\nkebiao ledger export ledger.xlsx",
		"kebiao ledger account 校园卡 --opening 100\nkebiao ledger expense 9.5 午餐 -a 校园卡 -c 餐饮\nkebiao ledger correct txn-001 8.5\nkebiao ledger summary 2026-09\nkebiao ledger export 账本.xlsx"}
	LedgerNotes = Text{
		"Amounts are in yuan, with no sign. --date records an entry on another day.\nNo entry is ever changed or deleted: correct and refund add new ones.",
		"金额以元为单位，不用写正负号。补记别的日子请加 --date。\n记录不会被修改或删除：correct 和 refund 都是追加新记录。"}

	LedgerAccountShort  = Text{"Add an account, or change its opening balance", "新建账户，或修改期初余额"}
	LedgerAccountUsage  = Text{"kebiao ledger account NAME [--opening AMOUNT]", "kebiao ledger account 名称 [--opening 金额]"}
	LedgerExpenseShort  = Text{"Record an expense", "记一笔支出"}
	LedgerExpenseUsage  = Text{"kebiao ledger expense AMOUNT [ITEM] [flags]", "kebiao ledger expense 金额 [事项] [选项]"}
	LedgerIncomeShort   = Text{"Record income", "记一笔收入"}
	LedgerIncomeUsage   = Text{"kebiao ledger income AMOUNT [ITEM] [flags]", "kebiao ledger income 金额 [事项] [选项]"}
	LedgerTransferShort = Text{"Move money between two of your accounts", "在自己的两个账户之间转账"}
	LedgerTransferUsage = Text{"kebiao ledger transfer AMOUNT FROM TO", "kebiao ledger transfer 金额 转出账户 转入账户"}
	LedgerCorrectShort  = Text{"Correct an entry; the amount 0 cancels it", "修正一笔记录；金额填 0 即作废"}
	LedgerCorrectUsage  = Text{"kebiao ledger correct ENTRY [RIGHT-AMOUNT] [flags]", "kebiao ledger correct 编号 [正确的金额] [选项]"}
	LedgerRefundShort   = Text{"Record the refund of an entry, by default in full", "记一笔退款，默认全额"}
	LedgerRefundUsage   = Text{"kebiao ledger refund ENTRY [AMOUNT]", "kebiao ledger refund 编号 [金额]"}
	LedgerBalanceShort  = Text{"Show the balances", "查看余额"}
	LedgerBalanceUsage  = Text{"kebiao ledger balance [flags]", "kebiao ledger balance [选项]"}
	LedgerListShort     = Text{"List a month's entries", "查看一个月的明细"}
	LedgerListUsage     = Text{"kebiao ledger list [MONTH|all] [flags]", "kebiao ledger list [月份|all] [选项]"}
	LedgerSummaryShort  = Text{"Sum up a month by category", "按分类汇总一个月的收支"}
	LedgerSummaryUsage  = Text{"kebiao ledger summary [MONTH]", "kebiao ledger summary [月份]"}
	LedgerImportShort   = Text{"Add what a ledger.json has and the ledger lacks", "导入 ledger.json，已有的记录不会重复"}
	LedgerImportUsage   = Text{"kebiao ledger import FILE", "kebiao ledger import 文件"}
	LedgerExportShort   = Text{"Write the ledger for Excel, or as ledger.json", "导出为 Excel 或 ledger.json"}
	LedgerExportUsage   = Text{"kebiao ledger export FILE.xlsx|FILE.json|-", "kebiao ledger export 文件.xlsx|文件.json|-"}

	FlagOpening       = Text{"`AMOUNT` what it held before its first entry", "`金额` 第一笔记录之前的余额"}
	FlagAccount       = Text{"`NAME` the account, if there are several", "`名称` 账户；只有一个账户时可省略"}
	FlagRefundAccount = Text{"`NAME` the account that is paid, if not the entry's own", "`名称` 退到哪个账户，默认原路退回"}
	FlagOnlyAccount   = Text{"`NAME` only this account", "`名称` 只看这个账户"}
	FlagEntryCategory = Text{"`NAME` a category, such as food", "`名称` 分类，如 餐饮"}
	FlagRightAccount  = Text{"`NAME` the right account; of a transfer, the one that paid", "`名称` 正确的账户；转账时指转出账户"}
	FlagRightTo       = Text{"`NAME` the account that a transfer went to", "`名称` 正确的转入账户"}
	FlagRightCategory = Text{"`NAME` the right category", "`名称` 正确的分类"}
	FlagRightItem     = Text{"`TEXT` what it was for", "`文字` 正确的事项"}
	FlagRightDate     = Text{"`DATE` the right day", "`日期` 正确的日期"}
	FlagRightType     = Text{"`KIND` expense or income, if it was the other", "`类型` 收支记反了时，填 expense 或 income"}
	FlagEntryNote     = Text{"`TEXT` a note", "`文字` 备注"}

	BriefBalances     = Text{"Balances", "余额"}
	LedgerTotal       = Text{"total", "合计"}
	LedgerNet         = Text{"net", "结余"}
	LedgerNoEntries   = Text{"there are no entries; for every month, use: kebiao ledger list all", "没有记录。查看所有月份：kebiao ledger list all"}
	LedgerImported    = Text{"New accounts: %d; new entries: %d; known already: %d.", "新增 %d 个账户、%d 条记录，另有 %d 条已存在。"}
	LedgerWhichFormat = Text{"%s must end in .xlsx or .json", "%s 的扩展名须为 .xlsx 或 .json"}
	LedgerWouldLose   = Text{"%s holds something that the ledger lacks, and was left as it is; import it first, or choose another name", "%s 里有账本中没有的内容，未覆盖。请先导入它，或换一个文件名"}
)
