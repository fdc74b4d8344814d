package mcpserver

import "kebiao/internal/entity"

func (s *session) tools() []tool {
	return []tool{
		newTool("schedule_query", "查询课表", queryAbout, s.Service.Query).readOnly(),
		newTool("schedule_mutate", "修改课表", mutateAbout, s.Service.Mutate).withEntities("operations", "entity"),
		newTool("schedule_import", "导入结构化课表", importAbout, s.Service.Import).withEntities("entities"),
		newTool("schedule_plan", "安排任务", planAbout, s.Service.Plan).withKind(entity.TaskKind, "newTasks"),
		s.convertTool(),
		s.ledgerTool(),
		s.attendTool(),
		s.gradeTool(),
	}
}

const queryAbout = `查询课表和日程，不修改数据。只想知道“今天有什么课”时，只传 from、to、views，不要猜其他参数。
views 可多选：agenda 按日期展开的课次和日程；catalog 全部记录，不限日期；conflicts 冲突；free 空闲；unscheduled 时间未定的课程；tasks 任务；summary 学分学时；config 学期与作息；changes 修改记录。
筛选条件只影响展示，不会缩小 conflicts、free 和 coverage。查没选上的课用 state=all；预演选课用 simulateEnable。
coverage.complete=false 时，没有冲突只表示已知的时间不冲突。各视图分别分页，请检查 pagination。`

const mutateAbout = `修改课表：整批成功或整批回滚，可用 returnQuery 同时查看结果。
put 新建或完整替换；patch 局部修改；enable 启用或停用；delete 删除（日程除外）；set_timetable 保存命名作息表；switch_timetable 从某天起切换作息表。
选上一门课：patch {"status":"selected","enabled":true}。
取消或调整某一次课：put 一条 exception（courseId、originalDate、ruleIndex 取自 agenda），不要停用整门课。
材料没写的时间不要猜。冲突不会阻止写入，需要时请在 returnQuery 里查 conflicts。`

const importAbout = `导入已经整理成结构化数据的课表。手上是 PDF、表格、图片或原始文字时，请改用 schedule_convert。
按 namespace 加 source.key 去重：再次导入会沿用原 ID 并完整替换，只自动保留 enabled 和 status；本次没有出现的记录保持不变。
新课程默认停用，已选的请写 enabled=true。学期和课程可以同批写入，用自定义的 id 互相引用。`

const planAbout = `把任务安排进空闲时间，按期限和优先级依次安排，不移动已有的时间块。
默认只预览；commit=true 才会创建任务和时间块，排不下时默认什么都不写入。
要重新安排，请先停用旧的时间块。tentative=true 表示还有课程的时间缺失或出自估计，日后需要复核。`
