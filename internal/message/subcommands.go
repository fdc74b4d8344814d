package message

// The usage of a command that holds others, and of one of those.
var (
	ParentUsage = Text{"kebiao %s COMMAND [flags]", "kebiao %s 命令 [选项]"}
	LeafUsage   = Text{"kebiao %s [flags]", "kebiao %s [选项]"}
)
