package atomicfile

import (
	"maps"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func TestAFileThatIsOpenInExcelIsLeftWhole(t *testing.T) {
	root := t.TempDir()
	calendar, workbook := filepath.Join(root, "课表.ics"), filepath.Join(root, "课表.xlsx")
	if err := Write(File{calendar, []byte("1")}, File{workbook, []byte("2")}); err != nil {
		t.Fatal(err)
	}
	// Excel lets others read a workbook, but not change, rename or delete it.
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(workbook), windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer windows.CloseHandle(handle)
	if err := Write(File{calendar, []byte("3")}, File{workbook, []byte("4")}); CauseOf(err) != InUse {
		t.Errorf("the error is %v", err)
	}
	if got := tree(t, root); !maps.Equal(got, map[string]string{".": "/", "课表.ics": "1", "课表.xlsx": "2"}) {
		t.Errorf("left %v", got)
	}
}
