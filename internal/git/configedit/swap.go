package configedit

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Swap replaces the file under git's own lock, provided that it still holds before.
func Swap(path string, before, after []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	lock, err := disk.OpenFile(path+".lock", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("it is locked; if no git is running, remove %q", path+".lock")
	}
	if err != nil {
		return err
	}
	if err = errors.Join(fill(lock, path, before, after), lock.Close()); err == nil {
		err = disk.Rename(lock.Name(), path)
	}
	if err != nil {
		_ = disk.Remove(lock.Name()) // the first error is the one to report
	}
	return err
}

func fill(lock *os.File, path string, before, after []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	current, err := disk.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, before) {
		return errors.New("it has changed meanwhile; run this again")
	}
	_, err = lock.Write(after)
	return errors.Join(err, lock.Chmod(info.Mode().Perm()), lock.Sync())
}
