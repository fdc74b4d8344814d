package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/httpguard"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/web"
)

const (
	serveCommand = "serve"
	// usualPort must not change: calendars subscribe to it, and a browser keeps the user's work under it.
	usualPort  = 25324
	sparePorts = 9
)

// serveOptions are the flags of serve.
type serveOptions struct {
	store storeFlags
	host  string
	// port is nil for the usual one.
	port   *int
	noOpen bool
	engine pipeline.Engine
}

func newServeCommand(c *console) *cobra.Command {
	opts := serveOptions{host: "127.0.0.1"}
	command := &cobra.Command{
		Use:         serveCommand,
		Short:       message.ServeShort.In(c.language),
		Long:        message.ServeAbout.In(c.language),
		Example:     message.ServeExamples.In(c.language),
		Annotations: c.helpParts(message.ServeUsage, message.ServeNotes),
		RunE:        func(_ *cobra.Command, args []string) error { return runServe(c, opts, args) },
	}
	flags, none := c.flagsOf(command), cobra.NoFileCompletions
	flags.value("port", "", message.FlagServePort.With(usualPort), none, into(&opts.port, parsePort))
	flags.text("host", message.FlagServeHost, &opts.host)
	flags.toggle("no-open", message.FlagNoOpen, &opts.noOpen)
	oneOf(flags, "ocr", message.FlagOCR, &opts.engine, pipeline.PPOCR, pipeline.Tesseract, pipeline.Vision)
	opts.store.declare(c, flags)
	return command
}

func parsePort(text string) (*int, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	return new(int(port)), err
}

// listen takes the port that was given, or else the first free one from the usual port on.
func (o serveOptions) listen(usual int) (guard *httpguard.Guard, listener net.Listener, err error) {
	first, last := usual, usual+sparePorts
	if o.port != nil {
		first, last = *o.port, *o.port
	}
	for port := first; port <= last; port++ {
		address := net.JoinHostPort(o.host, strconv.Itoa(port))
		if guard, err = httpguard.New(address, os.Getenv(httpguard.TokenVariable)); err != nil {
			return nil, nil, usageError{err}
		}
		if listener, err = guard.Listen(); err == nil {
			return guard, listener, nil
		}
		err = message.ServeNoPort.With(address, cmp.Or(errors.Unwrap(err), err).Error())
	}
	return nil, nil, err
}

// pageAddress names a server that listens everywhere by its loopback address.
func pageAddress(listening netip.AddrPort) string {
	host := listening.Addr().Unmap()
	if host.IsUnspecified() {
		host = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return "http://" + netip.AddrPortFrom(host, listening.Port()).String() + "/"
}

func (o serveOptions) now() time.Time {
	if o.store.day != 0 {
		return o.store.day.At(o.store.clock, time.Local)
	}
	return time.Now()
}

// identity is the same for two runs that would show the same page. It is empty if that cannot be told.
func (o serveOptions) identity(c *console) string {
	path, err := o.store.path(c)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return ""
	}
	return fmt.Sprintln(path, o.store.day, o.store.clock, o.engine, os.Getenv(httpguard.TokenVariable) != "")
}

// openTwin shows the page of a kebiao that is running already, since the browser keeps the user's work under that address.
func openTwin(c *console, address netip.AddrPort, identity string) bool {
	if !web.Serves(address.String(), identity) || c.browse(pageAddress(address)) != nil {
		return false
	}
	c.say(message.ServeRunning.With(pageAddress(address)))
	return true
}

func runServe(c *console, opts serveOptions, files []string) error {
	usual, identity := cmp.Or(c.usualPort, usualPort), opts.identity(c)
	guard, listener, err := opts.listen(usual)
	if err != nil {
		return err
	}
	listening := listener.Addr().(*net.TCPAddr).AddrPort()
	strayed := opts.port == nil && int(listening.Port()) != usual
	// Files need a server of their own: the other opens no path that a request names.
	if strayed && guard.Local() && !opts.noOpen && len(files) == 0 && openTwin(c, netip.AddrPortFrom(listening.Addr().Unmap(), uint16(usual)), identity) {
		return listener.Close()
	}
	page := web.New(web.Options{Guard: guard, Home: c.home, Language: c.language, Now: opts.now, Engine: opts.engine, Opened: files,
		Identity:    identity,
		PassingPort: strayed || opts.port != nil && *opts.port == 0,
		WithStore:   func(use func(context.Context, *agenda.Service) error) error { return c.withService(opts.store, use) }})
	defer page.Close()
	server := httpguard.NewServer(page)
	defer server.Close()
	ctx, stop := interruptible(cmp.Or(c.lifetime, context.Background()))
	defer stop()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	if strayed {
		c.say(message.ServeOtherPort.With(usual, listening.Port()))
	}
	if !guard.Local() {
		c.say(message.ServePlainText)
	}
	c.say(message.ServeListening.With(pageAddress(listening)))
	if c.fromExplorer {
		c.say(message.ServeKeepOpen)
	} else if c.interactive {
		c.say(message.ServeCtrlC)
	}
	if !opts.noOpen && c.browse(pageAddress(listening)) != nil {
		c.say(message.ServeNoBrowser)
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		// A save that is under way gets to finish.
		grace, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = server.Shutdown(grace)
		return nil
	}
}
