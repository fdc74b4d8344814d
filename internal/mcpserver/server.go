// Package mcpserver offers the saved timetable to AI clients over the Model
// Context Protocol. Like every document that kebiao writes, it speaks Chinese.
package mcpserver

import (
	"context"
	_ "embed"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/internal/agenda"
	"kebiao/internal/home"
	"kebiao/internal/httpguard"
	"kebiao/internal/message"
)

// maxRequestBytes bounds one request on any transport. A document in it is a third larger than its file.
const maxRequestBytes = 32 << 20

// The paths of the two HTTP transports.
const (
	StreamablePath = "/mcp"
	SSEPath        = "/sse"
)

const guideAddress = "schedule://guide"

//go:embed guide.md
var guide string

// A Server is the tools over one store.
type Server struct {
	Service *agenda.Service
	// Home holds the answers that were once given about a term.
	Home    home.Home
	Version string
}

// A session is a Server as one transport offers it.
type session struct {
	Server
	// local is set where the client started this process, and so may name files.
	local bool
}

func (s Server) build(local bool) *mcp.Server {
	service := *s.Service
	service.Language, s.Service = message.Chinese, &service
	server := mcp.NewServer(&mcp.Implementation{Name: "kebiao", Title: "课表", Version: s.Version}, &mcp.ServerOptions{
		Instructions: "个人课表与日程。可直接调用各工具；补充规则见 " + guideAddress + "。回答前请查看 coverage：有缺失或估计的时间时，要如实告诉用户。"})
	for _, t := range (&session{s, local}).tools() {
		server.AddTool(t.Tool, t.handler)
	}
	server.AddResource(&mcp.Resource{URI: guideAddress, Name: "guide", Title: "课表工具的补充规则", MIMEType: "text/markdown"},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: guideAddress, MIMEType: "text/markdown", Text: guide}}}, nil
		})
	return server
}

// ServeStdio serves the client that started this process, until it leaves.
func (s Server) ServeStdio(ctx context.Context) error {
	return s.build(true).Run(ctx, &mcp.StdioTransport{MaxLineLength: maxRequestBytes})
}

// Handler serves Streamable HTTP and SSE behind a guard.
func (s Server) Handler(guard *httpguard.Guard) http.Handler {
	server := s.build(false)
	one := func(*http.Request) *mcp.Server { return server }
	mux := http.NewServeMux()
	// With no sessions to lose, a client carries on when the server is restarted.
	mux.Handle(StreamablePath, mcp.NewStreamableHTTPHandler(one, &mcp.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: maxRequestBytes}))
	mux.Handle(SSEPath, mcp.NewSSEHandler(one, &mcp.SSEOptions{MaxRequestBodyBytes: maxRequestBytes}))
	return guard.Wrap(mux, maxRequestBytes)
}
