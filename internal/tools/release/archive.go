package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"
)

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// tarArchive returns files and their folders as a gzipped tar, owned by root.
func tarArchive(files []file, date time.Time) ([]byte, error) {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	var errs []error
	add := func(kind byte, f file) {
		errs = append(errs, w.WriteHeader(&tar.Header{
			Typeflag: kind, Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()),
			Uname: "root", Gname: "root", ModTime: date, Format: tar.FormatGNU, // dpkg refuses the PAX format
		}))
		_, err := w.Write(f.data)
		errs = append(errs, err)
	}
	for _, dir := range folders(files) {
		add(tar.TypeDir, file{name: dir, executable: true})
	}
	for _, f := range files {
		add(tar.TypeReg, f)
	}
	err := errors.Join(append(errs, w.Close())...)
	return compress(b.Bytes()), err
}

// folders returns the folders that lead to files, parents first.
func folders(files []file) []string {
	seen := map[string]bool{}
	for _, f := range files {
		for i, c := range f.name {
			if c == '/' {
				seen[f.name[:i+1]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

func compress(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data) // a buffer does not fail
	_ = w.Close()
	return b.Bytes()
}

func zipArchive(files []file, date time.Time) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: date}
		header.SetMode(f.mode())
		member, err := w.CreateHeader(header)
		if err == nil {
			_, err = member.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return b.Bytes(), err
}
