package message

// The help of the doctor command.
var (
	DoctorShort = Text{"Show what is installed, what is missing and how to get it", "检查装好了什么、还缺什么，以及如何安装"}
	DoctorUsage = Text{"kebiao doctor [flags]", "kebiao doctor [选项]"}
	DoctorNotes = Text{
		"It uses no network, and notes the result in the history file.\nThe exit status is 1 if something is missing or broken.",
		"检查时不联网，结果会记入历史文件。\n有缺少或故障的项目时，退出状态为 1。"}
	DoctorTakesNoArgs = Text{"doctor takes no %q", "doctor 不接受 %q"}
)

// What doctor checks, and what it finds.
var (
	DoctorOK      = Text{"ok", "正常"}
	DoctorMissing = Text{"missing", "缺少"}
	DoctorBroken  = Text{"broken", "故障"}
	DoctorOff     = Text{"off", "未用"}

	DoctorFont      = Text{"Chinese font", "中文字体"}
	DoctorOCR       = Text{"Reading pictures", "图片识别"}
	DoctorVC        = Text{"Visual C++ runtime", "Visual C++ 运行库"}
	DoctorNPM       = Text{"npm", "npm 下载工具"}
	DoctorTesseract = Text{"Tesseract", "Tesseract 引擎"}
	DoctorVision    = Text{"Vision model", "视觉模型"}
	DoctorHome      = Text{"Settings folder", "设置文件夹"}

	DoctorNoFont     = Text{"PDF and PNG output and scanned PDFs need one", "生成 PDF、PNG 和识别扫描版 PDF 都需要它"}
	DoctorNotIn      = Text{"%s is not in %s", "%[2]s 里没有 %[1]s"}
	DoctorNotBuilt   = Text{"not in this build", "这个版本不含此功能"}
	DoctorForOCR     = Text{"reading pictures needs it", "识别图片需要它"}
	DoctorForSetup   = Text{"only kebiao setup needs it, to download", "只在 kebiao setup 下载时用到"}
	DoctorNoVision   = Text{"optional; set one in %s", "可选，在 %s 里设置"}
	DoctorModel      = Text{"%s at %s, not contacted; %s", "%s（%s），未测试连接；%s"}
	DoctorOnRequest  = Text{"used only with --ocr vision", "只在指定 --ocr vision 时使用"}
	DoctorAsFallback = Text{"also gets the pictures that are read badly here", "本机识别不好的图片也会发给它"}

	DoctorHintRuntime   = Text{"on Windows install the Visual C++ runtime; on Linux it takes glibc 2.27 and libstdc++", "Windows 上请安装 Visual C++ 运行库；Linux 上需要 glibc 2.27 以上和 libstdc++"}
	DoctorHintVC        = Text{"install Microsoft's https://aka.ms/vs/17/release/vc_redist.%s.exe", "请安装微软的 https://aka.ms/vs/17/release/vc_redist.%s.exe"}
	DoctorHintTesseract = Text{"install its language chi_sim (on Debian: tesseract-ocr-chi-sim)", "请安装它的 chi_sim 语言包（Debian 上是 tesseract-ocr-chi-sim）"}
	DoctorHintHome      = Text{"set KEBIAO_HOME to a folder that you can write to", "请把环境变量 KEBIAO_HOME 设为一个可写入的文件夹"}
)
