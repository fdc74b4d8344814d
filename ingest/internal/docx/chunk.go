package docx

import "kebiao/ingest/internal/flow"

func (r *reader) chunk(string) []flow.Block { return nil }
