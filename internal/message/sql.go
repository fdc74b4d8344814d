package message

// What can go wrong with a database server.
var (
	SQLBadURL         = Text{"the address must be like postgres://user:password@host/database or mysql://user:password@host/database, with any / ? # in the password percent-encoded", "地址应写成 postgres://用户:密码@主机/数据库 或 mysql://用户:密码@主机/数据库，密码里的 / ? # 需用百分号编码"}
	SQLBadOption      = Text{"the address has an option that is not valid; PostgreSQL takes those of libpq, and MySQL takes tls and socket", "地址里有无效的选项；PostgreSQL 可用 libpq 的选项，MySQL 可用 tls 和 socket"}
	SQLFailed         = Text{"the sync to %s failed (%s)", "同步到 %s 失败（%s）"}
	SQLNotCreated     = Text{"the database %s does not exist and could not be created; name one that you may use in the address (%s)", "数据库 %s 不存在，也无法创建；请在地址里指定一个你有权使用的数据库（%s）"}
	SQLBusy           = Text{"another sync is still writing to this server", "另一个同步任务还在写入这台服务器"}
	SQLForeignTable   = Text{"the database has a table %s that is not kebiao's (it lacks the column %s), so nothing was written; name another database", "数据库里已有的 %s 表不是 kebiao 建的（没有 %s 列），因此没有写入；请换一个数据库"}
	SQLNoTransactions = Text{"the table %s cannot roll back, so nothing was written; change its engine to InnoDB", "%s 表不支持事务，因此没有写入；请把它的引擎改为 InnoDB"}
)
