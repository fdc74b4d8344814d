//go:build !windows

package message

// systemLanguage is empty, since the locale variables are the system's setting here.
func systemLanguage() string { return "" }
