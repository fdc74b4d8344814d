package cli

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/httpguard"
	"kebiao/internal/mcpserver"
	"kebiao/internal/message"
)

type mcpOptions struct {
	store      storeFlags
	stdio      bool
	host, port string
}

const usualMCPPort = "3001"

func newMCPCommand(c *console, version string) *cobra.Command {
	var opts mcpOptions
	command := &cobra.Command{
		Use:         "mcp",
		Short:       message.MCPShort.In(c.language),
		Long:        message.MCPAbout.In(c.language),
		Annotations: c.helpParts(message.MCPUsage, message.MCPNotes),
		Args:        wantArgs(0, 0),
		RunE:        func(*cobra.Command, []string) error { return runMCP(c, opts, version) },
	}
	flags := c.flagsOf(command)
	flags.toggle("stdio", message.FlagStdio, &opts.stdio)
	flags.value("port", "", message.FlagMCPPort.With(usualMCPPort), cobra.NoFileCompletions, into(&opts.port, nonEmpty))
	flags.text("host", message.FlagMCPHost, &opts.host)
	opts.store.declare(c, flags)
	return command
}

func (o mcpOptions) guard() (*httpguard.Guard, error) {
	port := cmp.Or(o.port, os.Getenv("KEBIAO_PORT"), usualMCPPort)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, message.BadFlagValue.With("port", port)
	}
	return httpguard.New(net.JoinHostPort(cmp.Or(o.host, os.Getenv("KEBIAO_HOST"), "127.0.0.1"), port), os.Getenv(httpguard.TokenVariable))
}

func runMCP(c *console, opts mcpOptions, version string) (err error) {
	var guard *httpguard.Guard
	if opts.stdio && opts.host+opts.port != "" {
		return usageError{message.FlagsConflict.With("--stdio", "--port/--host")}
	} else if !opts.stdio {
		if guard, err = opts.guard(); err != nil {
			return usageError{err}
		}
	}
	return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
		ctx, stop := interruptible(ctx)
		defer stop()
		server := mcpserver.Server{Service: s, Home: c.home, Version: version}
		if opts.stdio {
			err = server.ServeStdio(ctx)
		} else {
			err = c.listenForMCP(ctx, guard, server)
		}
		if errors.Is(err, context.Canceled) || errors.Is(err, http.ErrServerClosed) {
			return nil
		}
		return err
	})
}

func (c *console) listenForMCP(ctx context.Context, guard *httpguard.Guard, server mcpserver.Server) error {
	listener, err := guard.Listen()
	if err != nil {
		return message.MCPCannotListen.With(err)
	}
	address := "http://" + listener.Addr().String()
	c.say(message.MCPListening.With(address+mcpserver.StreamablePath, address+mcpserver.SSEPath))
	web := httpguard.NewServer(server.Handler(guard))
	// SSE streams never end by themselves, and a write that is cut off is rolled back whole.
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	return web.Serve(listener)
}
