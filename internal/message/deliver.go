package message

// What can go wrong with a delivery.
var (
	DeliverNoProgram = Text{"there is no program %q; give the program and each argument as words of their own", "找不到程序 %q；程序和它的各个参数要分开写，不要整个放在引号里"}
	DeliverWholeWord = Text{"%s must be an argument of its own", "%s 必须单独作为一个参数"}
	DeliverNoShell   = Text{"%s could run the text in %s as code; let it read its input, or KEBIAO_TITLE and KEBIAO_BODY", "%s 可能把 %s 里的文字当成命令执行；请让它读取标准输入，或环境变量 KEBIAO_TITLE 和 KEBIAO_BODY"}
	DeliverTimedOut  = Text{"%s did not finish in time", "%s 没有按时结束"}
	DeliverFailed    = Text{"%s failed (%s)", "%s 出错（%s）"}
	DeliverBadURL    = Text{"a webhook's address begins with https:// or http://", "Webhook 地址应以 https:// 或 http:// 开头"}
	DeliverNoDesktop = Text{"the desktop takes no notification (%s)", "无法显示桌面通知（%s）"}
)
