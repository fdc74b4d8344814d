//go:build !windows && !darwin

package deliver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"kebiao/internal/message"
)

const notifications = "org.freedesktop.Notifications"

// notifyOverBus calls the notification service of a free desktop.
func notifyOverBus(ctx context.Context, n Notice) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	// Cron sets no variables, so the bus is also looked for in its usual place.
	address := cmp.Or(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), fmt.Sprintf("unix:path=/run/user/%d/bus", os.Getuid()))
	bus, err := dbus.Connect(address, dbus.WithContext(ctx))
	if err != nil {
		return message.DeliverNoDesktop.With(brief(err.Error()))
	}
	defer bus.Close()
	service := bus.Object(notifications, "/org/freedesktop/Notifications")
	var abilities []string
	if err := service.CallWithContext(ctx, notifications+".GetCapabilities", 0).Store(&abilities); err != nil {
		return message.DeliverNoDesktop.With(brief(err.Error()))
	}
	if slices.Contains(abilities, "body-markup") {
		n.Body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(n.Body)
	}
	const replacesNone, noIcon, usualTime = uint32(0), "", int32(-1)
	call := service.CallWithContext(ctx, notifications+".Notify", 0, "kebiao", replacesNone, noIcon, n.Title, n.Body, []string{}, map[string]dbus.Variant{}, usualTime)
	if call.Err != nil {
		return message.DeliverNoDesktop.With(brief(call.Err.Error()))
	}
	return nil
}
