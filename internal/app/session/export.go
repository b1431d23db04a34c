package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/internal/record/markdown"
)

var ErrForeignFile = errors.New("was not written by git-why, and stays as it is: move it, or export elsewhere with --output")

// ReadExport returns nil if there is no such file.
func ReadExport(file string) ([]byte, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var data []byte
	if err == nil && info.Mode().IsRegular() {
		data, err = os.ReadFile(file)
	}
	if err == nil && (data == nil || len(data) > 0 && !markdown.IsOurs(data)) {
		return nil, fmt.Errorf("%q %w", filepath.Base(file), ErrForeignFile)
	}
	return data, err
}
