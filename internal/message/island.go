package message

// What can go wrong with ClassIsland.
var (
	IslandNotInstalled = Text{"no installed ClassIsland was found; name the app's folder with --folder", "没有找到已安装的 ClassIsland，请用 --folder 指定它所在的文件夹"}
	IslandNoProfiles   = Text{"%s has no Profiles folder of ClassIsland; start the app once, and name the folder that it is in", "%s 里没有 ClassIsland 的 Profiles 文件夹；请先运行一次 ClassIsland，再指定它所在的文件夹"}
	IslandNotRunning   = Text{"ClassIsland does not answer; it must be running, in version 1.5.0.4 or later (%s)", "ClassIsland 没有回应，请确认它正在运行，且版本不低于 1.5.0.4（%s）"}
	IslandMalformed    = Text{"this version of ClassIsland answers in a way that kebiao does not know (%s)", "kebiao 无法理解这个版本的 ClassIsland 发来的消息（%s）"}
)

// What ClassIsland shows.
var (
	IslandIdle        = Text{"no lesson now", "现在没有课"}
	IslandInClass     = Text{"in class", "上课"}
	IslandBeforeClass = Text{"about to begin", "即将上课"}
	IslandInBreak     = Text{"break", "课间"}
	IslandAfterSchool = Text{"school is over", "已放学"}
	IslandClosed      = Text{"ClassIsland has gone; waiting for it", "与 ClassIsland 的连接已断开，正在等待它重新启动"}
	IslandNext        = Text{"%s; next: %s", "%s；下一节：%s"}
)
