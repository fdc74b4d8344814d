package message

// Backups of the database.
var (
	StoreDamaged  = Text{"it is damaged (%s); see: kebiao ledger restore", "文件已损坏（%s）。可用 kebiao ledger restore 查看和恢复备份"}
	BackupForeign = Text{"this is not a backup of kebiao's, so nothing was restored", "这不是 kebiao 的备份，未作任何改动"}
	BackupInUse   = Text{"it is in use, and is not a backup", "该文件正在使用中，不能当作备份"}
)

// kebiao ledger backup and restore.
var (
	BackupShort  = Text{"Back up the whole database; seven backups are kept", "备份整个数据库，保留最近七份"}
	BackupUsage  = Text{"kebiao ledger backup", "kebiao ledger backup [选项]"}
	RestoreShort = Text{"List the backups, or put the whole database back to one", "列出备份，或把整个数据库恢复到某一份"}
	RestoreUsage = Text{"kebiao ledger restore [NUMBER|FILE]", "kebiao ledger restore [序号|文件]"}

	BriefBackup    = Text{"Backup", "备份"}
	BackupMade     = Text{"Backed up to %s", "已备份到 %s"}
	BackupNone     = Text{"there is no backup yet; make one with: kebiao ledger backup", "还没有备份。可运行：kebiao ledger backup"}
	BackupChoose   = Text{"kebiao ledger restore NUMBER puts back the timetable, the ledger and all else", "运行 kebiao ledger restore 序号，可把课表、账本等全部数据恢复到那时"}
	BackupUnknown  = Text{"there is no backup %d, of %d; list them with: kebiao ledger restore", "没有第 %d 份备份（共 %d 份）。可用 kebiao ledger restore 查看"}
	BackupRestored = Text{"Restored everything from %s", "已从 %s 恢复全部数据"}
	BackupReplaced = Text{"the database as it was before is kept in %s", "恢复前的数据库已另存为 %s"}
)
