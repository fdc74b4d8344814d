package message

// What can go wrong with Notion.
var (
	NotionBadAddress   = Text{"the address of Notion's API must begin with https://", "Notion API 的地址必须以 https:// 开头"}
	NotionBadToken     = Text{"the Notion token is empty or holds characters that no token has; copy it again", "Notion 令牌为空或含有多余的字符，请重新复制"}
	NotionNotDatabase  = Text{"that is neither the link nor the ID of a Notion database", "这不是 Notion 数据库的链接或 ID"}
	NotionUnreachable  = Text{"Notion gave no usable answer (%s)", "没有收到 Notion 的有效回应（%s）"}
	NotionUnauthorized = Text{"Notion does not accept the token", "Notion 不接受这个令牌"}
	NotionForbidden    = Text{"Notion forbids it; the connection must be allowed to read, insert and update content (%s)", "Notion 拒绝了这个操作，连接需要有读取、插入和更新内容的权限（%s）"}
	NotionNotShared    = Text{"Notion cannot find the database; check the link, and add your connection under ··· > Connections on its page", "Notion 找不到这个数据库，请核对链接，并在数据库页面的“··· > 连接”里添加你的连接"}
	NotionRefused      = Text{"Notion answered with status %d (%s)", "Notion 返回了状态 %d（%s）"}
	NotionLongWait     = Text{"Notion asks for a pause of %d minutes", "Notion 要求等待 %d 分钟后再试"}
	NotionWhichSource  = Text{"choose one of the database's data sources with --source: %s", "请用 --source 从数据库的数据源中选择一个：%s"}
	NotionColumnType   = Text{"the column %s has the type %s, and kebiao needs %s; rename that column, or use another database", "“%s”列的类型是 %s，而 kebiao 需要 %s；请给这一列改名，或换一个数据库"}
	NotionIncomplete   = Text{"Notion listed only some of the term's rows, so kebiao cannot tell which are missing", "Notion 只列出了本学期的部分行，无法判断还缺哪些"}
)
