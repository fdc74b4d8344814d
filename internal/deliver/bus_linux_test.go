package deliver

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"kebiao/internal/message"
	"kebiao/internal/testenv"
)

// startBus runs a bus of the test's own, which can start no service of the machine's.
func startBus(t *testing.T) (address string) {
	folder := t.TempDir()
	address, config := "unix:path="+filepath.Join(folder, "bus"), filepath.Join(folder, "bus.conf")
	err := os.WriteFile(config, []byte(`<busconfig><type>session</type><listen>`+address+`</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o666)
	daemon := exec.Command(testenv.Program(t, "dbus-daemon"), "--config-file", config, "--print-address", "--nofork")
	ready, pipeErr := daemon.StdoutPipe()
	if err := errors.Join(err, pipeErr, daemon.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Kill()
		_ = daemon.Wait()
	})
	if !bufio.NewScanner(ready).Scan() {
		t.Fatal("the bus did not start")
	}
	return address
}

func TestDesktop(t *testing.T) {
	address := startBus(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	n := hostile()
	if err := (Desktop{}).Send(t.Context(), n); !errors.Is(err, message.DeliverNoDesktop.With("")) {
		t.Errorf("with no service: %v", err)
	}
	bus, err := dbus.Connect(address)
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	if _, err := bus.RequestName(notifications, 0); err != nil {
		t.Fatal(err)
	}
	for ability, body := range map[string]string{"body": n.Body, "body-markup": "&lt;at&gt;`id`&lt;/at&gt; &amp; {title} %PATH% \\n"} {
		shown := make(chan [2]string, 1)
		err := bus.ExportMethodTable(map[string]any{
			"GetCapabilities": func() ([]string, *dbus.Error) { return []string{ability}, nil },
			"Notify": func(_ string, _ uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
				shown <- [2]string{title, body}
				return 1, nil
			},
		}, "/org/freedesktop/Notifications", notifications)
		if err := errors.Join(err, Desktop{}.Send(t.Context(), n)); err != nil {
			t.Fatal(err)
		}
		if got := <-shown; got != [2]string{n.Title, body} {
			t.Errorf("with %s it shows %q", ability, got)
		}
	}
}
