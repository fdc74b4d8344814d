package message

// Reading pictures on this machine.
var (
	FlagOCR           = Text{"`ENGINE` read pictures with ppocr (default), tesseract or vision", "`引擎` 识别图片的方式：ppocr（默认）、tesseract 或 vision"}
	PreparingRenderer = Text{"preparing to render PDFs; the first time takes about ten seconds", "正在准备 PDF 渲染器，首次需要十秒左右"}
	AskInstall        = Text{"Reading this file takes a one-time download of %d MB. Install it now? [y/N] ", "识别这个文件需要先下载 %d MB 的组件，只需一次。现在安装吗？[y/N] "}

	CauseNoEngine      = Text{"it holds a picture, and what reads pictures is not installed", "内容是图片，但识别图片的组件还没有安装"}
	CauseDamagedEngine = Text{"%s, which reads pictures, is damaged", "识别图片所需的 %s 已损坏"}
	CauseUnbuiltEngine = Text{"this build of kebiao lacks that text recognizer", "这个版本的 kebiao 不含所需的识别引擎"}
	CauseBrokenEngine  = Text{"the text recognizer could not be started", "无法启动识别引擎"}
	HintSetup          = Text{"install it with: kebiao setup", "请运行：kebiao setup"}
	HintDoctor         = Text{"kebiao doctor shows what is missing and how to get it", "运行 kebiao doctor 可以查看缺少什么、如何安装"}
)

// Reading pictures with a vision model.
var (
	VisionSending = Text{"sending a picture to %s (%s)", "正在把图片发送到 %s（%s）"}
	VisionNotUsed = Text{"the vision model was not used: %s", "没有用上视觉模型：%s"}
	ReviewVision  = Text{
		"a vision model transcribed the picture, and may have left out or invented lessons; compare the result with the picture",
		"图片是由视觉模型转写的，可能有遗漏或编造的课，请对照原图核对。"}

	BadSetting     = Text{"this is not understood; under vision: go url, model, key, key_env, fallback and timeout, and under notion: token, database and url", "无法理解；vision: 之下可以写 url、model、key、key_env、fallback 和 timeout，notion: 之下可以写 token、database 和 url"}
	VisionUnset    = Text{"no vision model is set; it needs url and model under vision:", "还没有设置视觉模型，请在 vision: 之下写明 url 和 model"}
	VisionBadURL   = Text{"url must begin with https:// or http://, and hold no password", "url 必须以 https:// 或 http:// 开头，且不能含有密码"}
	VisionNoKey    = Text{"the environment variable that key_env names is empty", "key_env 指定的环境变量是空的"}
	VisionPlainKey = Text{"a key is not sent unencrypted to another computer; use https://", "密钥不能明文发送给别的电脑，请改用 https://"}
	HintSettings   = Text{"edit that file; docs/pictures.md has an example", "请编辑这个文件，示例见 docs/pictures.md"}

	VisionUnreachable = Text{"%s did not answer (%s)", "%s 没有回应（%s）"}
	VisionRefused     = Text{"%s refused the picture with status %d (%s)", "%s 拒绝了请求，状态码 %d（%s）"}
	VisionNotAPI      = Text{"%s gave no chat completion (%s)", "%s 的回应不是对话接口的格式（%s）"}
	VisionCutOff      = Text{"the model's answer was cut off (%s)", "模型的回答没有写完（%s）"}
	VisionBadReply    = Text{"the model's answer is not a timetable in the form asked for (%s)", "模型没有按要求的格式给出课表（%s）"}

	HintVisionUnreachable = Text{"check the network, and url and timeout in the settings", "请检查网络，以及设置里的 url 和 timeout"}
	HintVisionSettings    = Text{"check url, model and key in the settings, and your account with the service", "请检查设置里的 url、model 和 key，以及该服务的账户状态"}
	HintVisionBusy        = Text{"the service is busy or your quota is spent; try again later", "服务繁忙或额度已用完，请稍后再试"}
	HintVisionCutOff      = Text{"crop the picture, or raise the model's context length (num_ctx in Ollama)", "请裁剪图片，或调大模型的上下文长度（Ollama 里是 num_ctx）"}
	HintVisionBadReply    = Text{"try again, or choose another model", "请重试，或换一个模型"}
)
