package mcpserver

import (
	"context"
	"strings"

	"kebiao/internal/entity"
	"kebiao/internal/ledger"
	"kebiao/internal/message"
)

const ledgerAbout = `个人账本。不带参数时只查询：各账户余额和已有的分类；填 month 则另有该月的分类汇总和明细（含 id）。
记账用 operations，整批成功或整批回滚。金额以元为单位，写正数，方向由 op 决定；账户须已存在，用户没说是哪个账户就先问。
记录不能修改或删除：记错了用 correct，退款用 refund。correct 改的不只是金额时，原记录作废，新记录的 id 见 added。
importJson 导入 ledger.json 的全文，重复导入不会重复记账。请把 warnings 转告用户。`

type ledgerRequest struct {
	Operations []ledger.Operation `json:"operations,omitempty"`
	ImportJSON string             `json:"importJson,omitempty" jsonschema:"ledger.json 的全文；不能与 operations 同用"`
	ledger.Query
	write
}

type ledgerResult struct {
	written
	ledger.Receipt
}

func (s *session) ledgerTool() tool {
	return newTool("student_ledger", "记账", ledgerAbout, func(ctx context.Context, r ledgerRequest) (ledgerResult, error) {
		request := s.request("student_ledger", r.write, r)
		change := ledger.Change{Operations: r.Operations, Query: &r.Query}
		if r.ImportJSON != "" && len(r.Operations) > 0 {
			return ledgerResult{}, entity.Faulty("importJson", message.FlagsConflict.With("importJson", "operations"))
		} else if r.ImportJSON != "" {
			var err error
			if change.File, err = ledger.ReadFile(strings.NewReader(r.ImportJSON)); err != nil {
				return ledgerResult{}, entity.Faulty("", message.About.With("importJson", err))
			}
		}
		outcome, err := ledger.Apply(ctx, s.Service.Store, request, message.Chinese, change)
		return ledgerResult{writtenOf(outcome), outcome.Result}, err
	})
}
