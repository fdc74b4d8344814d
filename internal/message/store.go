package message

// Faults of the database.
var (
	StoreFailed   = Text{"database %s: %s", "数据库 %s：%s"}
	StoreUnusable = Text{"it cannot be read or written", "无法读写"}
	StoreForeign  = Text{"kebiao did not make this file, and has left it as it is; name another with --db", "这不是 kebiao 的数据库，未作任何改动。请用 --db 另选文件"}
	StoreNewer    = Text{"it has format %d, and this kebiao reads up to %d; it was left as it is, so update kebiao", "它的格式版本是 %d，当前的 kebiao 最高只能读 %d，未作任何改动。请升级 kebiao"}
	StaleRevision = Text{"expectedRevision is %d, but the database is at %d; read it again, then retry", "expectedRevision 是 %d，而当前版本是 %d。请重新查询后再试"}
	RequestReused = Text{"requestId %q was used with other parameters; a new request needs a new one", "requestId %q 已用于另一组参数，新的请求请换一个"}
)
