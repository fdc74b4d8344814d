package mcpserver

import "kebiao/internal/store"

// A write is what a tool's request says about changing data other than the timetable.
type write struct {
	RequestID        string `json:"requestId,omitempty" jsonschema:"重试时沿用同一个值和同样的参数，就不会重复写入"`
	ExpectedRevision *int64 `json:"expectedRevision,omitempty" jsonschema:"当前版本不是这个值就拒绝写入"`
	DryRun           bool   `json:"dryRun,omitempty" jsonschema:"只预览，不保存"`
}

// request describes the write of a tool that was called with these parameters.
func (s *session) request(action string, w write, parameters any) store.Request {
	return store.Request{Action: action, Now: s.Service.Now(), ID: w.RequestID, Parameters: parameters, ExpectedRevision: w.ExpectedRevision, DryRun: w.DryRun}
}

// written is what became of a write.
type written struct {
	Revision int64 `json:"revision"`
	DryRun   bool  `json:"dryRun"`
	Replayed bool  `json:"replayed,omitempty"`
}

func writtenOf[T any](o store.Outcome[T]) written { return written{o.Revision, o.DryRun, o.Replayed} }
