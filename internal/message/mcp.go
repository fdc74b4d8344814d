package message

// kebiao mcp.
var (
	MCPShort = Text{"Serve the saved timetable to AI clients", "通过 MCP 把课表提供给 AI 客户端"}
	MCPAbout = Text{
		"Serve the saved timetable over the Model Context Protocol: on stdio, or as\nStreamable HTTP (/mcp) and SSE (/sse) on one port.",
		"通过 MCP 提供已保存的课表：使用 stdio，或在同一个端口上\n同时提供 Streamable HTTP（/mcp）和 SSE（/sse）。"}
	MCPUsage = Text{"kebiao mcp [--stdio] [flags]", "kebiao mcp [--stdio] [选项]"}
	MCPNotes = Text{
		"An address other than loopback needs KEBIAO_TOKEN, which clients send as\n\"Authorization: Bearer TOKEN\".",
		"监听本机以外的地址时必须设置 KEBIAO_TOKEN，\n客户端在请求头中发送“Authorization: Bearer 令牌”。"}
	FlagStdio       = Text{"talk to the client that starts kebiao, and open no port", "与启动 kebiao 的客户端通信，不监听端口"}
	FlagMCPPort     = Text{"`N` the port (default: KEBIAO_PORT, or %s)", "`N` 端口（默认取 KEBIAO_PORT，否则为 %s）"}
	FlagMCPHost     = Text{"`ADDRESS` the address (default: KEBIAO_HOST, or 127.0.0.1)", "`地址` 监听的地址（默认取 KEBIAO_HOST，否则为 127.0.0.1）"}
	MCPListening    = Text{"serving %s (Streamable HTTP) and %s (SSE); Ctrl-C stops", "已启动：%s（Streamable HTTP）、%s（SSE）。按 Ctrl-C 停止"}
	MCPCannotListen = Text{"cannot listen (%s); choose another --port", "无法监听（%s），请用 --port 换一个端口"}
)

// Faults in a call of schedule_convert.
var (
	OnlyOverStdio   = Text{"files can be named only over stdio; send the content instead", "只有通过 stdio 连接时才能使用本机路径，请直接传内容"}
	OneDocument     = Text{"give one of content, contentBase64 and path", "content、contentBase64、path 须填且只填一个"}
	NotBase64       = Text{"it is not Base64", "不是有效的 Base64"}
	ChooseTimetable = Text{"the document holds several timetables; name one of %s", "文件里有多份课表，请指定其中一份：%s"}
)
