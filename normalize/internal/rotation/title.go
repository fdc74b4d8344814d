package rotation

import "kebiao/normalize/internal/lexicon"

func isLabTitle(text string) bool {
	return len(text) < 150 && lexicon.Words("实验 实训").Within(text) && isRotationTitle(text) && !lexicon.Words("。；").Within(text)
}

func isRotationTitle(text string) bool {
	return lexicon.Words("轮换 轮转 循环表 轮次 分组 实验安排 实验进度 实验计划 rotation").Within(lexicon.Reduce(text))
}
