package island

import (
	"context"
	"net"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

const pipeFolder = `\\.\pipe\`

func listen(pipe string) (net.Listener, error) {
	// Without a buffer, each of the app's writes would wait for a read.
	return winio.ListenPipe(pipeFolder+pipe, &winio.PipeConfig{InputBufferSize: 1 << 16})
}

// dial asks only to write, since the app's pipe is inbound.
func dial(ctx context.Context, pipe string) (net.Conn, error) {
	return winio.DialPipeAccess(ctx, pipeFolder+pipe, windows.GENERIC_WRITE|windows.FILE_READ_ATTRIBUTES)
}
