// Package atomicfile replaces files so that a reader, a kill or a full disk
// sees the old content or the new, and never a part.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

var serial atomic.Int64

// Write replaces the file at path and flushes it to disk. It creates missing
// folders, writes through a symlink, and keeps the mode of an existing file.
func Write(path string, data []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return replace(path, data, mode, true)
}

// WriteUnsynced is [Write] without the flush and without following a symlink,
// for data that can be derived again.
func WriteUnsynced(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, false)
}

// replace names path in its error, and not the temporary file.
func replace(path string, data []byte, mode fs.FileMode, flush bool) error {
	err := writeAndRename(path, data, mode, flush)
	if cause, ok := errors.AsType[*fs.PathError](err); ok && strings.HasSuffix(cause.Path, ".tmp") {
		return &fs.PathError{Op: "write", Path: path, Err: cause.Err}
	}
	return err
}

func writeAndRename(path string, data []byte, mode fs.FileMode, flush bool) error {
	folder, name := filepath.Split(path)
	if err := os.MkdirAll(filepath.Clean(folder), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(folder, "."+name+"."+strconv.Itoa(os.Getpid())+"-"+strconv.FormatInt(serial.Add(1), 10)+".tmp")
	_ = disk.Remove(temp) // left by a killed process that had our pid
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if old, statErr := os.Lstat(path); err == nil && statErr == nil && old.Mode().IsRegular() {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil && flush {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = disk.Rename(temp, path)
	}
	if err != nil {
		_ = disk.Remove(temp) // the first error is the one to report
	}
	return err
}
