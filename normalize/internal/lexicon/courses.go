package lexicon

import (
	"strings"
	"unicode/utf8"

	"kebiao/schedule"
)

var (
	courseWords = dictionary{spaced: "语文 数学 英语 物理 化学 生物 历史 地理 政治 体育 音乐 美术 科学 信息 技术 劳动 劳技 道法 道德 品德 思品 思政 思想 思修 法治 " +
		"班会 班队 队会 团课 自习 自修 社团 阅读 写字 书法 作文 写作 口语 听力 听说 读写 视听 翻译 国学 国文 英文 中文 汉语 日语 俄语 德语 法语 韩语 外语 心理 健康 安全 " +
		"综合 实践 活动 校本 地方 研究 通用 艺术 舞蹈 唱游 电脑 微机 体锻 体活 辅导 答疑 测验 周测 周练 晨会 早读 晨读 诵读 公民 社会 自然 生活 常识 手工 " +
		"高数 线代 大物 毛概 马原 史纲 近代史 纲要 概率 统计 代数 几何 微积分 方程 函数 分析 原理 概论 导论 基础 理论 方法 设计 实验 实训 实习 见习 训练 " +
		"工程 系统 结构 算法 程序 编程 语言 数据 网络 软件 计算 智能 控制 电路 电子 信号 通信 机械 制图 材料 力学 建模 仿真 开发 应用 处理 测试 检测 " +
		"经济 管理 金融 会计 财务 审计 营销 市场 贸易 商务 法律 法学 民法 刑法 商法 宪法 哲学 文学 史学 美学 医学 药学 解剖 生理 病理 护理 伦理 逻辑 文化 文明 " +
		"教育 政策 形势 军事 国防 就业 创业 创新 职业 规划 指导 专题 前沿 研讨 讲座 论文 欣赏 鉴赏 赏析 选读 简史 通史 主义 礼仪 学术 专业 大学 高等 学习 技能 " +
		"篮球 足球 排球 网球 乒乓球 羽毛球 游泳 武术 太极 瑜伽 健美操 田径 跆拳道 素描 色彩 速写 声乐 钢琴 合唱 摄影 围棋 军训 课程 入门 项目 " +
		"科技 国语 美劳 闽南语 本土 通识 数理 理综 文综 班级 少先队 特色 拓展 兴趣 选修 延时 写话 习作 绘本 思维 机器人 编译 解析 光学 电学 热学 建筑 测量 施工 制造 " +
		"工艺 设备 装备 能源 动力 流体 结构 电工 电机 电力 自动 接口 嵌入 图像 视觉 模型 优化 规范 标准 质量 环境 生态 遗传 细胞 免疫 诊断 内科 外科 妇产 儿科 " +
		"新闻 传播 广告 旅游 物流 投资 保险 税法 证券 银行 货币 国际 世界 现代 当代 古代 思考 导读 概况 概要 通论 综述 演讲 表演 视唱 练耳 形体 啦啦操 卫生 " +
		"陶艺 茶艺 花艺 园艺 厨艺 戏曲 戏剧 京剧 剪纸 国画 版画 棋类 象棋 古筝 竖笛 轮滑 跳绳 毽球 航模 创客 烘焙 生涯 班务 德育 美育 体测 史地 文史 方剂 中药 中医 针灸 游戏 " +
		"扫除 时事 组会 谈判 普通话 奥数 画画 绘画 街舞 视艺 高代 计网 计组 数分 模电 数电 离散 习概 高尔夫 文言文 周考 周记 古诗 管乐 陶笛 龙舟 植物 动物"}
	courseEndings = dictionary{spaced: "学 论 史 课 法 术 语"}
	latinCourses  = dictionary{spaced: "math maths mathematics english chinese physics chemistry biology history geography music art arts pe science calculus " +
		"algebra economics programming computer writing reading introduction to of and design analysis systems theory statistics " +
		"python java c c++ web linux matlab data engineering management literature politics seminar advanced academic"}
	// modifiers qualify a course's name, and some begin with a surname.
	modifiers = dictionary{spaced: "初级 中级 高级 提高 双语 全英 全英文 英文 上 下 实验 理论 上机 讲课 男 女 男生 女生 文科 理科 慕课 荣誉 连堂 单双 单双周 全校 全体 全年级"}
	// oneCharacterSubjects are how master sheets abbreviate.
	oneCharacterSubjects = "语数英外物理化生政史历地体音美科信劳班自心道品书综通技微阅写"
	breakWords           = dictionary{spaced: "午休 午睡 午餐 午饭 中餐 中饭 早餐 早饭 晚餐 晚饭 晚休 课间 小息 课间操 大课间 间操 早操 眼操 眼保健操 休息 放学 起床 就寝 熄灯 " +
		"预备 预备铃 到校 入校 返校 离校 洗漱 用餐 就餐 升旗 升国旗 升旗仪式 跑操 广播操 中午 lunch break recess dinner"}
	periodNames = dictionary{spaced: "早读 晨读 早自习 早自修 早课 晨会 早会 晨诵 晨检 早修 朝会 午读 午练 午写 午会 午间 午自习 午自修 午修 午课 午辅 晚读 晚自习 晚自修 晚修 晚辅 " +
		"晚辅导 晚课 晚练 夜自习 夜自修 夕会 课后服务 延时服务 延时 托管 课外活动 课后 自习 辅导"}
	practiceWords = dictionary{spaced: "军训 军事技能 军事训练 实习 见习 实训 课程设计 毕业设计 金工 工程训练 写生 采风 入学教育 劳动周 专周 学年论文"}
)

// AsCourse says how much text looks like the name of a course.
func AsCourse(text string) Likeness {
	s := shapeOf(text)
	core := strings.TrimRight(withoutAsides(text), "0123456789ABCDIVⅠⅡⅢⅣⅤ -")
	switch {
	case s.han == 0:
		for word := range strings.FieldsSeq(lower(text)) {
			if latinCourses.has(strings.ReplaceAll(word, ".", "")) {
				return Likely
			}
		}
		if s.latin < 2 || s.digits > s.latin {
			return Unlike
		}
		return Possible
	case utf8.RuneCountInString(text) == 1 && strings.Contains(oneCharacterSubjects, text):
		return Likely
	case courseWords.ends(core):
		return Certain
	case courseWords.within(core) || s.han > 2 && courseEndings.ends(core):
		return Likely
	}
	return Possible
}

var subjects = dictionary{spaced: "语文 数学 英语 外语 物理 化学 生物 历史 地理 政治 体育 音乐 美术 科学 道法 自习 班会 书法 劳技"}

// IsSubject reports whether text is a school's subject, which needs no other word to be a whole name.
func IsSubject(text string) bool { return subjects.has(text) }

// AreTwoSubjects reports whether text is one subject after another, and no course as a whole.
func AreTwoSubjects(text string) bool {
	const half = len("语文")
	return len(text) == 2*half && IsSubject(text[:half]) && IsSubject(text[half:]) && !Words("自习 科学").Ends(text) &&
		!Words("生物化学 物理化学 数学物理 生物物理 英语语文 历史地理 政治地理").Has(text)
}

// NamesSubject reports whether a sentence has a school's subject in it.
func NamesSubject(sentence string) bool { return subjects.within(sentence) }

// AreSubjects reports whether each character of text may stand for a subject: 语数英.
func AreSubjects(text string) bool { return strings.Trim(text, oneCharacterSubjects) == "" }

// IsYears reports whether text may be the years that a course of history covers: 1917-1949.
func IsYears(text string) bool {
	first, last, _ := strings.Cut(text, "-")
	return len(first) == 4 && len(last) == 4 && shapeOf(text).digits == 8 && first >= "1000" && first < last && last < "2100"
}

// EndsCourse reports whether the name of a course may end where text does.
func EndsCourse(text string) bool { return courseWords.ends(text) }

var linkingWords = dictionary{spaced: "of and to in for the on with a an"}

// IsLinkingWord reports whether an English word can neither begin nor end a field.
func IsLinkingWord(word string) bool { return linkingWords.has(word) }

// IsModifier reports whether text only qualifies a course's name: 初级, 双语, 实验.
func IsModifier(text string) bool { return modifiers.has(text) }

var kindsOfHours = dictionary{spaced: "讲课 讲授 授课 理论 实验 实践 上机 实训 实习 课外 课内 线上 线下 研讨 讨论 习题 其他 其它"}

// IsKindOfHours reports whether text may label a share of a course's hours, as in 讲课:32.
func IsKindOfHours(text string) bool { return kindsOfHours.has(text) }

// IsBreak reports whether text names a pause in the day and nothing else.
func IsBreak(text string) bool {
	text = lower(Squeeze(text))
	if strings.HasSuffix(text, "放假") || strings.HasSuffix(text, "假期") {
		return len(text) <= 8*len("字")
	}
	found := false
	for text != "" {
		text = strings.TrimRight(text, "0123456789:-()、,/+及和与.!")
		word := breakWords.suffix(text)
		for _, filler := range []string{"时间", "分钟", "活动", "上午", "下午", "午间"} {
			if word == "" && strings.HasSuffix(text, filler) {
				word = filler
			}
		}
		if word == "" {
			return found && text == ""
		}
		found, text = found || breakWords.has(word), strings.TrimSuffix(text, word)
	}
	return found
}

// IsPeriodName reports whether text names an unnumbered period, such as 早读.
func IsPeriodName(text string) bool { return periodNames.within(Squeeze(text)) }

// IsPractice reports whether a course of this name that lasts so many weeks
// usually fills them. 实践 also names coursework that is spread thin.
func IsPractice(text string, weeks int) bool {
	return practiceWords.within(text) || strings.Contains(text, "实践") && weeks <= 3
}

var remarkWords = dictionary{spaced: "自带 需带 携带 带好 自备 合班 合上 合堂 分组 分批 分班 另行 暂定"}

// IsRemark reports whether text is a usual remark on a lesson, which says nothing of when or where.
func IsRemark(text string) bool {
	s := shapeOf(text)
	return s.digits == 0 && s.han <= 10 && remarkWords.within(text) && !strings.ContainsAny(text, "周节单双")
}

// IsProse reports whether text reads as a sentence rather than as fields.
func IsProse(text string) bool {
	return strings.ContainsAny(text, "。!?") || shapeOf(text).han > 6 && proseWords.within(text)
}

var proseWords = dictionary{spaced: "请 务必 如有 如果 为准 注意 须 均为 均在 均可 表示 可以 不得 改为 改到 调至 调到 将于 详见"}

// TypeOf reads 必修, 专业选修, 限选 and the like.
func TypeOf(text string) schedule.CourseType {
	text = lower(text)
	switch {
	case strings.Contains(text, "必") || text == "学位课" || text == "required" || text == "compulsory":
		return schedule.Required
	case strings.Contains(text, "选") || text == "elective":
		return schedule.Elective
	}
	return ""
}

// AssessmentOf reads 考试, 考查 and 实践.
func AssessmentOf(text string) schedule.Assessment {
	switch {
	case strings.Contains(text, "考查") || strings.Contains(text, "考察") || strings.Contains(text, "论文"):
		return schedule.ByCoursework
	case strings.Contains(text, "考试") || strings.Contains(text, "卷") || strings.Contains(text, "笔试") || strings.EqualFold(text, "exam"):
		return schedule.ByExam
	case strings.Contains(text, "实践"):
		return schedule.ByPractice
	}
	return ""
}

var (
	typeWords = dictionary{spaced: "必修 选修 限选 任选 公选 必修课 选修课 限选课 任选课 公选课 公共必修 专业必修 通识必修 公共选修 专业选修 通识选修 专业限选 专业任选 " +
		"公共必修课 专业必修课 公共选修课 专业选修课 通识选修课 通识必修课 校选 校选课 院选 专必 专选 公必 必 选 学位课 非学位课 " +
		"学科基础 学科基础课 专业基础课 专业核心 专业核心课 专业方向课 公共基础 公共基础课 通识核心 通识核心课 通识教育课 实践环节"}
	assessmentWords = dictionary{spaced: "考试 考查 考察 考试课 考查课 闭卷 开卷"}
	cancelledWords  = dictionary{spaced: "停课 已停课 停 取消 已取消 已退选 退选 已退课 退课 已退 未选中 未选上 未中签 选课失败 落选 停开 不开"}
	noiseWords      = dictionary{spaced: "连 连堂 非本周 本周 单双周 调 调课 补 补课 已选 已选上 选中 正常 重修 主修 详情 查看 查看详情 课程详情 进入课堂 进入课程 评教 教材 更多 中文 本 研 是 否"}
)

// Keyword returns the role of a word that says by itself what it is, or NoRole.
func Keyword(text string) Role {
	switch {
	case typeWords.has(text):
		return Type
	case assessmentWords.has(text):
		return Assessment
	case cancelledWords.has(text):
		return Status
	case noiseWords.has(text) || strings.HasSuffix(text, "学时") && IsKindOfHours(strings.TrimSuffix(text, "学时")) || blanks.has(lower(text)) && len(text) > 1:
		return Ignored
	}
	return NoRole
}

// IsMark reports whether r is one of the symbols that flag a course's kind or part its fields.
func IsMark(r rune) bool {
	return strings.ContainsRune("★☆◆◇●○▲△■□▼▽◎※♦♢◊⊙§¤", r) || r >= 0x1F300 && r <= 0x1FAFF || r == 0xFE0F || r == '⏰'
}
