package message

// What can go wrong with the system's scheduler.
var (
	SchedulerOddPath = Text{"%s cannot take the characters in %q; move kebiao or its folder to a plainer path", "%s 无法处理 %q 里的特殊字符，请把 kebiao 或它的文件夹移到简单一些的路径"}
	SchedulerForeign = Text{"%s was not made by kebiao, and is left as it is", "%s 不是 kebiao 创建的，没有改动"}
	SchedulerFailed  = Text{"%s failed (%s)", "执行 %s 失败（%s）"}
)
