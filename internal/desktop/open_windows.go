package desktop

import "golang.org/x/sys/windows"

// open goes past cmd.exe, for which a & or a % in a file's name is syntax.
func open(path string) error {
	file, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, file, nil, nil, windows.SW_SHOWNORMAL)
}
