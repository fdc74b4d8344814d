package layoutgen

import (
	"fmt"
	"strings"
)

// The lists hold much that no lexicon knows: courses that are named like people
// or places, rare surnames, and rooms with no word for a building.
const (
	universityCourses = "高等数学A(2)|高等数学（上）|线性代数|概率论与数理统计|大学物理Ⅱ|大学物理实验|大学英语3|大学英语（四）|英语视听说|C语言程序设计|C++程序设计|Python数据分析|" +
		"Java Web开发|数据结构与算法|操作系统|计算机组成原理|编译原理|离散数学|数字电子技术|模拟电子技术基础|信号与系统|复变函数与积分变换|理论力学|工程制图B|机械设计基础|" +
		"有机化学|物理化学实验|生物化学与分子生物学|系统解剖学|组织学与胚胎学|方剂学|黄帝内经|伤寒论|金匮要略|针灸推拿|微观经济学|中级财务会计|管理学原理|运筹学|国际私法|" +
		"马克思主义基本原理|毛泽东思想和中国特色社会主义理论体系概论|习近平新时代中国特色社会主义思想概论|思想道德与法治|中国近现代史纲要|形势与政策（三）|军事理论|" +
		"体育(3)|体育Ⅳ（羽毛球）|太极拳|健美操|大学生心理健康教育|职业生涯规划|创新创业基础|红楼梦导读|唐诗宋词|周易与中国文化|茶道与花艺|葡萄酒品鉴|西方音乐史|古代汉语|" +
		"语言学概论|基础日语2|第二外语（法语）|Academic Writing|Linear Algebra|Principles of Marketing|单片机原理及应用|双语商务谈判|3D打印技术|5G移动通信|BIM建模|" +
		"Web前端技术|MATLAB与仿真|水力学|土力学与地基基础|房屋建筑学|园林植物|动物营养|食品微生物|石油地质|高分子物理|金属学与热处理|文献检索|博弈论|量子力学|" +
		"数学分析Ⅲ|常微分方程|素描|立体构成|播音发声|教育心理学|班级管理|会展策划|供应链管理|税法|人机交互|云计算与大数据|机器学习|航空发动机构造|船舶静力学|论语精读"
	schoolSubjects = "语文|数学|英语|物理|化学|生物|政治|历史|地理|体育|音乐|美术|信息技术|道德与法治|科学|劳动|班会|自习|体育与健康|综合实践|心理|书法|阅读|通用技术|校本课程|" +
		"英语口语|少先队活动|人工智能|生涯教育|戏曲|陶艺|思想政治|社团"
	surnames   = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜谭陆范汪廖石金夏方白秦江段雷龙史毛万钱严武文常单双时项楼祁冼阚訾逄邴"
	givenNames = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉建国志海文博宇浩然子轩欣怡梓涵亦诺佑思远雨晴晓东立新学成春梅永生家乐之恒若楠"
)

func (g *generator) courseNames(n int) []string {
	names := strings.Split(schoolSubjects, "|")
	if g.university {
		names = strings.Split(universityCourses, "|")
	}
	// Every school teaches the first three.
	rest := names[3:]
	if g.university {
		rest = names
	}
	g.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return names[:n]
}

func (g *generator) person() string {
	family, given := string(pick(g, []rune(surnames))), []rune(givenNames)
	switch n := g.IntN(100); {
	case n < 2 && g.university:
		return pick(g, []string{"John Smith", "Emily Clark", "阿依古丽", "买买提·艾力", "巴特尔"})
	case n < 5:
		family = pick(g, []string{"欧阳", "司马", "上官", "诸葛"})
	case n < 35:
		return family + string(pick(g, given))
	}
	return family + string(pick(g, given)) + string(pick(g, given))
}

func (g *generator) room() string {
	number := 100*(1+g.IntN(6)) + 1 + g.IntN(20)
	if g.IntN(8) == 0 || !g.university && g.IntN(2) == 0 {
		return pick(g, []string{"田径场", "体育馆", "东区篮球场", "风雨操场", "语音室3", "机房2", "物理实验室", "第一报告厅", "线上", "阶梯教室", "音乐教室", "多功能厅", "化学实验室(2)"})
	}
	building := pick(g, []string{"博学楼", "明德楼", "逸夫楼", "文科楼", "理工楼", "实验楼", "综合楼", "致远楼", "主楼", "信息楼"})
	letter, digit := 'A'+rune(g.IntN(5)), 1+g.IntN(9)
	short := pick(g, []string{"博", "文渊", "东", "知行", "理", "西配", "敬业"})
	forms := map[string]string{
		"楼301": fmt.Sprint(building, number), "楼A301": fmt.Sprintf("%s%c%d", building, letter, number), "楼-301": fmt.Sprint(building, "-", number),
		"A301": fmt.Sprintf("%c%d", letter, number), "A-301": fmt.Sprintf("%c-%d", letter, number), "3-301": fmt.Sprint(digit, "-", number),
		"3教301": fmt.Sprint(digit, "教", number), "三教301": fmt.Sprint(hanNumber(digit), "教", number), "教3-301": fmt.Sprint("教", digit, "-", number),
		"3号楼301": fmt.Sprint(digit, "号楼", number), "博301": fmt.Sprint(short, number), "J3-301": fmt.Sprintf("J%d-%d", digit, number),
		"301": fmt.Sprint(number), "301教室": fmt.Sprint(number, "教室"), "楼301(多)": fmt.Sprint(building, number, "(多媒体)"), "3#301": fmt.Sprint(digit, "#", number),
	}
	return forms[g.choose("rooms", "楼301", "楼301", "楼A301", "楼-301", "A301", "A-301", "3-301", "3教301", "三教301", "教3-301", "3号楼301", "博301", "J3-301", "301", "301教室", "楼301(多)", "3#301")]
}

// className names the nth class of a school or a department.
func (g *generator) className(n int) string {
	if g.university {
		major := g.choose("major", "计科", "会计", "机械", "英语", "临床", "土木工程")
		return fmt.Sprintf(g.choose("classes", "%s240%d", "%s240%d班", "24%s%d班", "2024级%s%d班"), major, n)
	}
	return fmt.Sprintf(g.choose("classes", "%s(%d)班", "%s%d班", "%s（%d）班"), g.choose("grade", "高一", "初二", "七年级", "三年级", "五"), n)
}

func hanNumber(n int) string {
	digits := []rune("一二三四五六七八九十")
	if n > 10 {
		return "十" + string(digits[n-11])
	}
	return string(digits[n-1])
}
