//go:build windows || darwin

package deliver

import (
	"context"
	"errors"
)

func notifyOverBus(context.Context, Notice) error { return errors.ErrUnsupported }
