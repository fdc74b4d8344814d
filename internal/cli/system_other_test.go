//go:build !unix

package cli

func unixPrograms() map[string]func() { return nil }
