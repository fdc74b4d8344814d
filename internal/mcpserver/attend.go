package mcpserver

import (
	"context"

	"kebiao/internal/attend"
	"kebiao/internal/message"
)

const attendAbout = `考勤与请假规划。不带参数时只查询：各门课的点名风险，以及逐周方案（canMiss 可以不去，attendInPart 上一部分，mustAttend 必须去）。
把用户的描述整理成 profile、courses 和 reports 保存，返回的就是更新后的方案。用户没说的字段不要填，也不要猜。
出方案前，请向用户询问每门 plannable 课程的 missing（缺少的字段）和 unreported（最近两周还没有记录的课，是否点名、点了几人、本人是否被记）。之后的反馈也写进 reports。
考试、实验课、必去课程、已到缺勤上限的课，以及风险或上限未知的课，都不会被空出；risk.level 为 unknown 时要如实说不知道。请把 warnings 转告用户。
本工具不涉及代签、代课和伪造假条，也不要为此提供帮助。`

type attendRequest struct {
	attend.Change
	write
}

type attendResult struct {
	written
	attend.State
}

func (s *session) attendTool() tool {
	return newTool("student_attend", "考勤与请假规划", attendAbout, func(ctx context.Context, r attendRequest) (attendResult, error) {
		outcome, err := attend.Apply(ctx, s.Service.Store, s.request("student_attend", r.write, r), message.Chinese, r.Change)
		return attendResult{writtenOf(outcome), outcome.Result}, err
	})
}
