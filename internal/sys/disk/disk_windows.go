package disk

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// patience is how long a file may stay in use.
const patience = 2 * time.Second

// retry repeats an operation while Windows refuses it. A file that is in use, or
// about to be removed, gives the same error as one that is forbidden.
func retry(operation func() error) error {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		err := operation()
		refused := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !refused || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause + rand.N(pause))
	}
}

func open(path string) (*os.File, error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const foldersToo = windows.FILE_FLAG_BACKUP_SEMANTICS
	var handle windows.Handle
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		err = retry(func() (err error) {
			handle, err = windows.CreateFile(name, windows.GENERIC_READ, shareAll, nil, windows.OPEN_EXISTING, foldersToo, 0)
			return err
		})
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

func readFile(path string) ([]byte, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = data.ReadFrom(file)
	return data.Bytes(), err
}

func rename(from, to string) error {
	return retry(func() error {
		err := os.Rename(from, to)
		if errors.Is(err, windows.ERROR_ACCESS_DENIED) && renameOverOpen(from, to) == nil {
			return nil
		}
		return err
	})
}

// renameOverOpen uses the newer call behind [os.Root.Rename], which on NTFS
// replaces a file that readers such as [Open] still hold.
func renameOverOpen(from, to string) error {
	if filepath.Dir(from) != filepath.Dir(to) {
		return errors.ErrUnsupported
	}
	folder, err := os.OpenRoot(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Rename(filepath.Base(from), filepath.Base(to))
}
