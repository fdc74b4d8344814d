package mcpserver

import (
	"context"

	"kebiao/internal/grade"
	"kebiao/internal/message"
)

const gradeAbout = `成绩与课程评价。不带参数时只查询：一个学期各门课的成绩，以及按学分加权的平均分。
changes 为已保存的课程记录成绩、评分、评价和学分，整批成功或整批回滚；用户没说的字段不要填。
等级按常见的标准折算（优秀 95、良好 85、A- 87 等，见返回的 score），通过、免修等不计入；学校另有标准时请填 score。
lackMark、lackCredits 大于 0 时，average 只含一部分课程，请告诉用户。`

type gradeRequest struct {
	Term    string         `json:"term,omitempty" jsonschema:"学期的 ID 或名称，默认为当前学期"`
	Changes []grade.Change `json:"changes,omitempty"`
	write
}

type gradeResult struct {
	written
	grade.Transcript
}

func (s *session) gradeTool() tool {
	return newTool("student_grade", "成绩与课程评价", gradeAbout, func(ctx context.Context, r gradeRequest) (gradeResult, error) {
		outcome, err := grade.Apply(ctx, s.Service.Store, s.request("student_grade", r.write, r), message.Chinese, r.Term, r.Changes...)
		return gradeResult{writtenOf(outcome), outcome.Result}, err
	})
}
