package message

// The command serve.
var (
	ServeShort = Text{"Open the page for checking and converting timetables", "打开网页，核对并转换课表"}
	ServeAbout = Text{
		"Serve a page on this computer, and open it in the browser: drop a file, check\nit, fix it, take the calendar. Any FILE, folder or zip is opened in the page.",
		"在本机提供网页，并用浏览器打开：拖入文件，核对，修改，下载日历。\n给出的文件、文件夹或 zip 压缩包会直接在网页里打开。"}
	ServeUsage    = Text{"kebiao serve [FILE...] [flags]", "kebiao serve [文件...] [选项]"}
	ServeExamples = Text{"kebiao serve\nkebiao serve 课程表.pdf\nkebiao serve --port 8080 --no-open", "kebiao serve\nkebiao serve 课程表.pdf\nkebiao serve --port 8080 --no-open # 不打开浏览器"}
	ServeNotes    = Text{
		"A host that other computers can reach needs a token in KEBIAO_TOKEN.",
		"要让别的电脑访问，须先在环境变量 KEBIAO_TOKEN 里设置令牌。"}

	FlagServePort = Text{"`N` listen on this port (default %d, or the next that is free)", "`端口` 监听的端口（默认 %d，被占用时顺延）"}
	FlagServeHost = Text{"`ADDRESS` listen on this address (default 127.0.0.1)", "`地址` 监听的地址（默认 127.0.0.1）"}
	FlagNoOpen    = Text{"do not open the browser", "不打开浏览器"}

	ServeListening = Text{"the page is at %s", "网页地址：%s"}
	ServeRunning   = Text{"kebiao is running already, and its page is at %s", "kebiao 已经在运行，网页地址：%s"}
	ServeCtrlC     = Text{"press Ctrl-C to stop", "按 Ctrl-C 停止"}
	ServeKeepOpen  = Text{"keep this window open while you use the page, and close it when you are done", "使用网页期间请不要关闭本窗口，用完后直接关闭即可"}
	ServeNoBrowser = Text{"the browser could not be started; open that address yourself", "无法启动浏览器，请手动打开这个地址"}
	ServeNoPort    = Text{"cannot listen on %s (%s); choose another with --port or --host", "无法监听 %s（%s），请用 --port 或 --host 换一个"}
	ServeOtherPort = Text{"port %d is in use, probably by another kebiao, so this one has port %d", "端口 %d 已被占用（可能已经开着一个 kebiao），本次改用端口 %d"}
	ServePlainText = Text{"other computers can reach this page with the token, and the connection is not encrypted", "别的电脑凭令牌也能访问本页，连接没有加密"}
)
