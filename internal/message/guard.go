package message

// Why a server does not start.
var (
	GuardBadAddress = Text{"%q is not an address such as 127.0.0.1:8080", "%q 不是 127.0.0.1:8080 这样的地址"}
	GuardNeedsToken = Text{"other computers can reach %s, so it needs a token: set %s to a long random text", "别的电脑也能访问 %s，因此需要令牌：请把 %s 设为一串足够长的随机字符"}
	GuardWeakToken  = Text{"%s must be at least %d letters, digits or punctuation marks, with no spaces", "%s 至少要有 %d 个字母、数字或英文标点，且不含空格"}
)
