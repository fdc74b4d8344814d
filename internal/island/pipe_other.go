//go:build !windows

package island

import (
	"context"
	"net"
	"os"
	"path/filepath"
)

// socketPath is where .NET keeps a named pipe. An absolute name is the path itself.
func socketPath(pipe string) string {
	if filepath.IsAbs(pipe) {
		return pipe
	}
	return filepath.Join(os.TempDir(), "CoreFxPipe_"+pipe)
}

func listen(pipe string) (net.Listener, error) { return net.Listen("unix", socketPath(pipe)) }

func dial(ctx context.Context, pipe string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", socketPath(pipe))
}
