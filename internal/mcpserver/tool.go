package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
)

// A tool is a function from one struct to another, whose first is its schema.
type tool struct {
	*mcp.Tool
	handler mcp.ToolHandler
}

// An attacher is a result that has content beside its JSON.
type attacher interface{ attachments() []mcp.Content }

func newTool[In, Out any](name, title, about string, call func(context.Context, In) (Out, error)) tool {
	run := func(ctx context.Context, arguments json.RawMessage) (out Out, err error) {
		defer pipeline.Catch(&err)
		var in In
		if len(arguments) > 0 {
			if fault := entity.Unmarshal(arguments, &in); fault != nil {
				return out, inStep(fault)
			}
		}
		return call(ctx, in)
	}
	return tool{&mcp.Tool{Name: name, Title: title, Description: about, InputSchema: schemaOf[In](), Annotations: &mcp.ToolAnnotations{OpenWorldHint: new(false)}},
		func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			out, err := run(ctx, request.Params.Arguments)
			if err != nil {
				return resultOf(failureOf(err), true)
			}
			return resultOf(out, false)
		}}
}

// inStep takes the element of a batch out of a field such as operations[1].op.
func inStep(fault *entity.Fault) error {
	if step, field, nested := strings.Cut(fault.Field, "."); nested && strings.HasSuffix(step, "]") {
		return &agenda.StepError{Step: step, Fault: entity.Faulty(field, fault.Reason)}
	}
	return fault
}

func (t tool) readOnly() tool {
	t.Annotations.ReadOnlyHint = true
	return t
}

func resultOf(value any, failed bool) (*mcp.CallToolResult, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	data := bytes.TrimSpace(text.Bytes())
	result := &mcp.CallToolResult{IsError: failed, Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}, StructuredContent: json.RawMessage(data)}
	if a, ok := value.(attacher); ok {
		result.Content = append(result.Content, a.attachments()...)
	}
	return result, nil
}

// A failure is the result of a call that changed nothing.
type failure struct {
	Error struct {
		Code    string `json:"code"`
		Message string `json:"message"`
		// Operation is the part of a batch, such as operations[2].
		Operation  string             `json:"operation,omitempty"`
		Field      string             `json:"field,omitempty"`
		Candidates []entity.Candidate `json:"candidates,omitempty"`
	} `json:"error"`
}

func failureOf(err error) (f failure) {
	explained := wording.Explain(err)
	f.Error.Code, f.Error.Message = explained.Code, explained.Cause.In(message.Chinese)
	if file, ok := errors.AsType[*documentError](err); ok {
		f.Error.Message = message.About.With(file.name, explained.Cause).In(message.Chinese)
	}
	if explained.Hint != nil {
		f.Error.Message += "。" + wording.ForTool(explained.Hint.In(message.Chinese))
	}
	if step, ok := errors.AsType[*agenda.StepError](err); ok {
		f.Error.Operation = step.Step
	}
	if fault, ok := errors.AsType[*entity.Fault](err); ok {
		f.Error.Field, f.Error.Candidates = fault.Field, fault.Candidates
	}
	switch {
	case f.Error.Candidates != nil:
		f.Error.Code = "ambiguous"
	case errors.Is(err, message.StaleRevision.With(0, 0)):
		f.Error.Code, f.Error.Field = "stale-revision", "expectedRevision"
	case errors.Is(err, message.RequestReused.With("")):
		f.Error.Code, f.Error.Field = "request-reused", "requestId"
	}
	return f
}
